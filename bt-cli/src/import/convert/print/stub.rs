//! Writes the stubs, with their lines broken where rustfmt would break them.

use std::collections::BTreeMap;

use super::Module;
use super::page::{INDENT, Page, WIDTH};
use crate::import::convert::names::Names;
use crate::import::convert::report::quoted;
use crate::import::convert::stubs::{Role, Stub};
use crate::import::convert::types::Type;
use crate::import::convert::xml::Element;

/// What rustfmt allows inside the parentheses of a tuple on one line.
const TUPLE_WIDTH: usize = 60;

pub fn fields<'a>(stub: &Stub<'a>) -> BTreeMap<&'a str, String> {
    let mut names = Names::default();
    stub.ports.keys().map(|port| (*port, names.of_value(port))).collect()
}

/// What a declaration, or a part of one, says for people to read.
pub fn describe(depth: usize, element: &Element, page: &mut Page) {
    page.comments(depth, element.comments.iter().chain(&element.closing_comments));
    let is_prose =
        |name: &str| element.name == "Metadata" || ["default", "description"].contains(&name);
    let attributes =
        element.attributes.iter().filter(|(name, it)| is_prose(name) && !it.is_empty());
    let mut parts =
        Vec::from_iter(Some(element.text.trim().to_owned()).filter(|it| !it.is_empty()));
    parts.extend(attributes.map(|(name, value)| format!("({name}: {value})")));
    let port = element.attribute("name").map_or(String::new(), |name| format!("{name}: "));
    if !parts.is_empty() {
        page.wrapped(depth, &format!("{port}{}", parts.join(" ")));
    }
}

impl Module<'_, '_> {
    pub(super) fn stubs(&self, page: &mut Page) {
        let mut stubs = Vec::from_iter(self.plan.stubs.list.iter().enumerate());
        stubs.sort_by_key(|(_, stub)| &stub.ports_name);
        for (index, stub) in stubs {
            let ports = (!stub.ports.is_empty()).then(|| self.ports_struct(index, stub, page));
            page.line(0, "");
            if let Some(declaration) = stub.declaration {
                describe(0, declaration, page);
            }
            let name = if stub.name == stub.id { "it".into() } else { quoted(&stub.name) };
            let warning = format!("{} is a stub. Fill {name} in.", quoted(stub.id));
            page.warning(0, &stub.first_use, &warning);
            write_stub(stub, ports, page);
        }
    }

    fn ports_struct(&self, index: usize, stub: &Stub, page: &mut Page) -> Ports {
        let kind = |port: &str| self.types.of_port(index, port);
        let borrows =
            stub.ports.iter().any(|(name, port)| port.is_mutable() || !kind(name).is_copy());
        let generic = stub.ports.keys().map(|it| kind(it)).filter(|it| matches!(it, Type::Any(_)));
        let generic = Vec::from_iter(generic.map(Type::owned));
        let bounded = Vec::from_iter(generic.iter().map(|name| format!("{name}: ?Sized")));
        let lifetime = |name: &str| Vec::from_iter(borrows.then(|| name.to_owned()));
        let (name, declared) = (&stub.ports_name, [lifetime("'a"), bounded.clone()].concat());
        let mut heading = format!("pub struct {name}{} {{", in_angles(&declared));
        if heading.len() > WIDTH && !declared.is_empty() {
            let lines: String = declared.iter().map(|it| format!("{INDENT}{it},\n")).collect();
            heading = match heading.strip_suffix(" {").filter(|it| it.len() <= WIDTH) {
                Some(line) => format!("{line}\n{{"),
                None => format!("pub struct {name}<\n{lines}> {{"),
            };
        }
        page.line(0, &format!("\n{heading}"));
        for (name, port) in &stub.ports {
            let kind = kind(name);
            let lent = match port.is_mutable() {
                true => format!("&'a mut {}", kind.owned()),
                false if kind.is_copy() => kind.owned(),
                false => format!("&'a {}", kind.borrowed()),
            };
            let lent =
                if port.is_optional(kind, stub.uses) { format!("Option<{lent}>") } else { lent };
            if let Some(declaration) = port.declaration {
                describe(1, declaration, page);
            }
            page.line(1, &format!("pub {}: {lent},", self.fields[index][name]));
        }
        page.line(0, "}");
        let arguments = in_angles(&[lifetime("'_"), generic].concat());
        Ports { kind: format!("{}{arguments}", stub.ports_name), generics: in_angles(&bounded) }
    }
}

/// The struct of a stub's ports, as its signatures have it.
struct Ports {
    kind: String,
    /// The declaration of its type parameters.
    generics: String,
}

fn in_angles(items: &[String]) -> String {
    if items.is_empty() { String::new() } else { format!("<{}>", items.join(", ")) }
}

fn write_stub(stub: &Stub, ports: Option<Ports>, page: &mut Page) {
    let (name, generics) = (&stub.name, ports.as_ref().map_or("", |it| &it.generics));
    let (pattern, lent) = match &ports {
        Some(Ports { kind, .. }) if "&mut Context, ".len() + kind.len() > TUPLE_WIDTH => {
            ("(_ctx, _ports)", format!("(\n{INDENT}&mut Context,\n{INDENT}{kind},\n)"))
        }
        Some(Ports { kind, .. }) => ("(_ctx, _ports)", format!("(&mut Context, {kind})")),
        None => ("_ctx", "&mut Context".to_owned()),
    };
    let mut parameters = vec!["&mut self".to_owned(), format!("{pattern}: {lent}")];
    let (implemented, method, result) = match stub.role {
        Role::Task => ("Task", "fn tick", "Status"),
        Role::Control => {
            parameters.push("_turn: Turn".into());
            ("Control", "fn step", "Step")
        }
        Role::Condition => {
            let ports = ports.as_ref().map(|it| format!("_ports: {}", it.kind));
            let parameters =
                Vec::from_iter(["_ctx: &mut Context".to_owned()].into_iter().chain(ports));
            return function(
                0,
                &format!("pub fn {name}{generics}"),
                &parameters,
                "bool",
                name,
                page,
            );
        }
    };
    page.line(0, &format!("#[derive(Default)]\npub struct {name} {{}}\n"));
    page.line(0, &impl_heading(generics, &format!("{implemented}<{lent}>"), name));
    function(1, method, &parameters, result, name, page);
    page.line(0, "}");
}

/// The first of rustfmt's layouts that fits.
fn impl_heading(generics: &str, implemented: &str, name: &str) -> String {
    let indented = implemented.replace('\n', &format!("\n{INDENT}"));
    let layouts = [
        format!("impl{generics} {implemented} for {name} {{"),
        format!("impl{generics} {implemented}\n{INDENT}for {name}\n{{"),
        format!("impl{generics}\n{INDENT}{indented} for {name}\n{{"),
    ];
    let mut layouts = layouts.into_iter().skip(if implemented.contains('\n') { 2 } else { 0 });
    let fitting = layouts.find(|it| it.lines().all(|line| line.len() <= WIDTH));
    fitting.unwrap_or_else(|| format!("impl{generics}\n{INDENT}{indented}\n{INDENT}for {name}\n{{"))
}

fn function(
    depth: usize,
    start: &str,
    parameters: &[String],
    result: &str,
    stub: &str,
    page: &mut Page,
) {
    let mut signature = format!("{start}({}) -> {result} {{", parameters.join(", "));
    if INDENT.len() * depth + signature.len() > WIDTH || signature.contains('\n') {
        let parameters = parameters.join(",\n").replace('\n', &format!("\n{INDENT}"));
        signature = format!("{start}(\n{INDENT}{parameters},\n) -> {result} {{");
    }
    page.line(depth, &format!("{signature}\n{INDENT}todo!({stub:?})\n}}"));
}
