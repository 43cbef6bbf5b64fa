//! A tree's outline, by which a later version recognises its nodes. `docs/formats.md` defines these
//! bytes, and the runtime's `save/durable/sketch.rs` reads them.

use proc_macro2::Ident;
use syn::ext::IdentExt;

use crate::generate::Generator;
use crate::nodes::Kind;
use crate::syntax::Node;

/// A kind is stored as its place here, so a new one goes at the end.
const KINDS: &str = "condition action task wait wait_ticks wait_until let fired wait_for changed log \
    sequence selector priority reactive_sequence reactive_selector parallel race if match random utility \
    all any for control invert force_success force_failure guard repeat retry forever until_failure \
    until_success every timeout cooldown once fresh finally uninterruptible subtree slot await try \
    round_robin";

/// An option is stored as the bit at its place here.
const OPTIONS: [&str; 8] =
    ["resume", "memory", "shared", "range", "on_end", "no_repeat", "fallback", "margin"];

#[derive(Default)]
struct Bytes(Vec<u8>);

impl Bytes {
    fn number(&mut self, mut number: usize) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    fn text(&mut self, text: &str) {
        self.number(text.len());
        self.0.extend(text.as_bytes());
    }

    fn names<'a>(&mut self, names: impl Iterator<Item = &'a Ident>) {
        let names: Vec<_> = names.map(|name| name.unraw().to_string()).collect();
        self.number(names.len());
        names.iter().for_each(|name| self.text(name));
    }

    /// 32-bit FNV-1a.
    fn hash(&mut self, text: &str) {
        let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        self.0.extend(text.bytes().fold(0x811C_9DC5, step).to_le_bytes());
    }

    /// Writes a part if there is one, and says whether there was.
    fn part<T>(&mut self, part: Option<T>, write: impl FnOnce(&mut Self, T)) -> bool {
        part.map(|part| write(self, part)).is_some()
    }
}

impl Generator<'_> {
    pub(super) fn outline(&self) -> Vec<u8> {
        let mut bytes = Bytes::default();
        bytes.number(self.tree.save.as_ref().map_or(0, |save| save.version as usize));
        bytes.names(self.saved_fields().map(|field| &field.name));
        bytes.names(self.tree.values.iter().map(|value| &value.name));
        self.tree.root.walk().for_each(|node| self.outline_node(node, &mut bytes));
        bytes.0
    }

    fn outline_node(&self, node: &Node, bytes: &mut Bytes) {
        let kind = KINDS.split(' ').position(|known| known == node.kind().keyword());
        let mut parts = Bytes::default();
        let flags = [
            parts.part(Some(node.children.len()).filter(|&count| count > 0), Bytes::number),
            parts.part(text(node), Bytes::hash),
            parts.part(node.label.as_ref(), |parts, label| parts.text(&label.value())),
            parts.part(name(node), |parts, name| parts.text(&name.unraw().to_string())),
            parts.part(node.arm.as_ref(), |parts, arm| {
                parts.hash(arm.text.trim_start_matches("r#"));
                parts.names(node.arm_bindings().iter().map(|binding| &binding.name));
            }),
            parts.part(node.typed.behavior().saved_option(), |parts, options| {
                let bits = (0..OPTIONS.len()).filter(|&bit| options.contains(OPTIONS[bit]));
                parts.number(bits.map(|bit| 1 << bit).sum());
            }),
            parts.part(self.numbers(node), |parts, numbers| {
                numbers.into_iter().for_each(|it| parts.number(it))
            }),
            node.restart.is_some(),
        ];
        bytes.number(kind.expect("every kind has a place"));
        bytes.0.push(flags.iter().rev().fold(0, |byte, &flag| byte << 1 | u8::from(flag)));
        bytes.0.extend(parts.0);
    }

    /// The thresholds of a `parallel` that counts, or the saved field that holds a node's event.
    fn numbers(&self, node: &Node) -> Option<Vec<usize>> {
        if let Some(parallel) = node.parallel() {
            return parallel.tally(node).map(|(successes, failures)| vec![successes, failures]);
        }
        let (name, _) = self.event_in_blackboard(node)?;
        self.saved_fields().position(|field| field.name == name).map(|field| vec![field])
    }
}

/// A `let`'s is without its name, so that it can be recognised by either.
fn text(node: &Node) -> Option<&str> {
    match node.kind() {
        Kind::Let => node.source.split_once(": ").map(|(_, typed_value)| typed_value),
        kind => Some(node.source.as_str()).filter(|&source| source != kind.keyword()),
    }
}

fn name(node: &Node) -> Option<&Ident> {
    let path = match node.driven_type() {
        Some(syn::Type::Path(ty)) => Some(&ty.path),
        _ => node.call().map(|call| &call.path),
    };
    let named = path.and_then(|path| path.segments.last()).map(|last| &last.ident);
    named.or(node.slot()).or(node.binding().filter(|_| node.kind() == Kind::Let).map(|it| &it.name))
}
