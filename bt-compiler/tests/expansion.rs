//! What small trees of each family of nodes expand to. After a change to the generator, run this
//! with `INSTA_UPDATE=always` and read the difference in `snapshots/`.

use syn::visit_mut::{self, VisitMut};
use syn::{ImplItem, Item};

/// Gathers the items that differ from one kind of node to another.
#[derive(Default)]
struct Essentials(Vec<Item>);

impl VisitMut for Essentials {
    fn visit_item_mut(&mut self, item: &mut Item) {
        let steps = |item: &ImplItem| matches!(item, ImplItem::Fn(it) if it.sig.ident == "__step");
        match item {
            Item::Enum(_) => self.0.push(item.clone()),
            Item::Struct(it)
                if it.ident.to_string().ends_with("Lasting") && !it.fields.is_empty() =>
            {
                self.0.push(item.clone());
            }
            Item::Impl(it) if it.items.iter().any(steps) => self.0.push(item.clone()),
            _ => visit_mut::visit_item_mut(self, item),
        }
    }

    /// The code that saves a tree stands in a macro of the runtime.
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let Ok(file) = call.parse_body::<syn::File>() else { return };
        let saves_state = |item: &Item| match item {
            Item::Impl(it) => {
                quote::ToTokens::to_token_stream(&it.self_ty).to_string().contains("State")
            }
            _ => false,
        };
        self.0.extend(file.items.into_iter().filter(saves_state));
    }
}

fn expansion(tree: &str) -> String {
    let tokens = bt_compiler::expand(format!("[bt_runtime] {tree}").parse().unwrap());
    assert!(!tokens.to_string().contains("compile_error"), "{tokens}");
    let (mut file, mut essentials) = (syn::parse2(tokens).unwrap(), Essentials::default());
    essentials.visit_file_mut(&mut file);
    file.items = essentials.0;
    prettyplease::unparse(&file)
}

macro_rules! snapshots {
    ($($name:ident: $tree:literal,)*) => {$(
        #[test]
        fn $name() {
            insta::with_settings!({ omit_expression => true, description => $tree }, {
                insta::assert_snapshot!(expansion($tree));
            });
        }
    )*};
}

snapshots! {
    leaves: "tree T(me: &mut Me) { condition(me.ready), action(me.go()), wait_until(me.there) }",
    task: "tree T(me: &mut Me) { task(Walk::to(me.goal?)) }",
    awaiting: "tree T(read: &mut Read, send: &mut Send) { let n: u8 = await(read)?, await(send, n) }",
    waits: "tree T(me: &Me) { clock = me.time; wait(1s), wait_ticks(me.pause) }",
    events: "tree T(me: &Me) { fired(me.hurt), changed::<u8>(me.mood), wait_for(me.bell) }",
    values: "tree T(me: &Me) { let last: u8 = me.last?, for n: u8 in 0..last { wait_ticks(1) } }",
    log: r#"tree T() { log("begin"), log("nap") { wait_ticks(1) } }"#,
    selector: "tree T(me: &Me) { selector { condition(me.done), wait_ticks(1) } }",
    reactive: "tree T(me: &mut Me) { reactive_sequence { task(Look), wait_ticks(1) } }",
    priority: "tree T(me: &Me) { priority { guard(me.door, hard) { wait_ticks(1) }, uninterruptible { wait_ticks(2) } } }",
    parallel: "tree T() { parallel(success = 1) { wait_ticks(1), wait_ticks(2) } }",
    race: "tree T() { race(on_conflict = wait) { wait_ticks(1), uninterruptible { wait_ticks(2) } } }",
    control: "tree T(me: &mut Me) { control(Planner) { wait_ticks(1), wait_ticks(2) } }",
    branches: "tree T(me: &Me) { if me.awake { match me.order { Go(n: u32) => wait_ticks(n), _ => condition(false) } } }",
    choice: "tree T(me: &Me) { random = me.id; utility(margin = 0.1) { me.fear => random { 1 => wait_ticks(1) } } }",
    quantifiers: "tree T(me: &Me) { all(friend in &me.friends) { condition(friend.is_well) } }",
    results: "tree T() { invert { force_success { wait_ticks(1) } } }",
    loops: "tree T(me: &Me) { clock = me.time; every(1s) { retry(2) { until_failure { condition(me.ok) } } } }",
    timers: "tree T(me: &Me) { clock = me.time; cooldown(me.rest) { timeout(1s) { wait_ticks(1) } } }",
    memory: "tree T() { fresh { once { wait_ticks(1) } } }",
    finally: "tree T(me: &mut Me) { finally(|ending| me.stop(ending)) { wait_ticks(1) } }",
    subtree: "tree T(me: &mut Me) { subtree Warily(me, range: 3) { work => slot own } }",
    outro: "tree T(me: &Me) { priority { guard(me.hit) { wait_ticks(1) }, try { wait_ticks(2) } on_halt { wait_ticks(3) } } }",
    pausing: "tree T(me: &Me) { clock = me.time; priority(resume) { guard(me.stunned) { wait_ticks(1) }, wait(1s) } }",
    fallback: "tree T(me: &Me) { utility(fallback) { me.fear => round_robin { condition(me.ok), wait_ticks(1) } } }",
    errors: "tree T(me: &mut Me) { error = me.fault; condition(me.read()? > 1) }",
    saving: "#[save] tree T(me: &mut Me) { clock = me.time; let n: u8 = me.n, every(1s) { task(Walk(n)) } }",
}
