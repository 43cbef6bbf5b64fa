//! Writes the stubs, with their lines broken where rustfmt would break them.

use std::collections::BTreeMap;

use super::Module;
use super::page::{INDENT, Page, WIDTH};
use crate::import::convert::names::Names;
use crate::import::convert::report::quoted;
use crate::import::convert::stubs::{Role, Stub};
use crate::import::convert::xml::Element;

pub fn fields<'a>(stub: &Stub<'a>) -> BTreeMap<&'a str, String> {
    let mut names = Names::default();
    stub.ports.keys().map(|port| (*port, names.of_value(port))).collect()
}

/// What a declaration, or a part of one, says for people to read.
pub fn describe(depth: usize, element: &Element, page: &mut Page) {
    page.comments(depth, element.comments.iter().chain(&element.closing_comments));
    let is_prose = |name: &str| element.name == "Metadata" || ["default", "description"].contains(&name);
    let attributes = element.attributes.iter().filter(|(name, it)| is_prose(name) && !it.is_empty());
    let mut parts = Vec::from_iter(attributes.map(|(name, value)| format!("{name}: {value}")));
    parts.extend(Some(element.text.trim().to_owned()).filter(|it| !it.is_empty()));
    let port = element.attribute("name").map_or(String::new(), |name| format!("{name}, "));
    if !parts.is_empty() {
        page.wrapped(depth, &format!("{port}{}", parts.join("; ")));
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
            let warning = format!("{} is a stub: fill in `{}`.", quoted(stub.id), stub.name);
            page.warning(0, &stub.first_use, &warning);
            write_stub(stub, ports, page);
        }
    }

    /// Gives the struct's type, as a signature has it.
    fn ports_struct(&self, index: usize, stub: &Stub, page: &mut Page) -> String {
        let kind = |port: &str| self.types.of_port(index, port);
        let borrows = stub.ports.iter().any(|(name, port)| port.is_mutable() || !kind(name).is_copy());
        let (declared, elided) = if borrows { ("<'a>", "<'_>") } else { ("", "") };
        page.line(0, &format!("\npub struct {}{declared} {{", stub.ports_name));
        for (name, port) in &stub.ports {
            let kind = kind(name);
            let lent = match port.is_mutable() {
                true => format!("&'a mut {}", kind.owned()),
                false if kind.is_copy() => kind.owned(),
                false => format!("&'a {}", kind.borrowed()),
            };
            let lent = if port.is_optional(kind, stub.uses) { format!("Option<{lent}>") } else { lent };
            if let Some(declaration) = port.declaration {
                describe(1, declaration, page);
            }
            page.line(1, &format!("pub {}: {lent},", self.fields[index][name]));
        }
        page.line(0, "}");
        format!("{}{elided}", stub.ports_name)
    }
}

fn write_stub(stub: &Stub, ports: Option<String>, page: &mut Page) {
    let name = &stub.name;
    let (pattern, lent) = match &ports {
        Some(ports) => ("(_ctx, _ports)", format!("(&mut Context, {ports})")),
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
            let ports = ports.map(|it| format!("_ports: {it}"));
            let parameters = Vec::from_iter(["_ctx: &mut Context".to_owned()].into_iter().chain(ports));
            return function(0, &format!("pub fn {name}"), &parameters, "bool", name, page);
        }
    };
    page.line(0, &format!("#[derive(Default)]\npub struct {name} {{}}\n"));
    let (start, end) = (format!("impl {implemented}<{lent}>"), format!("for {name}"));
    if format!("{start} {end} {{").len() <= WIDTH {
        page.line(0, &format!("{start} {end} {{"));
    } else {
        page.line(0, &format!("{start}\n{INDENT}{end}\n{{"));
    }
    function(1, method, &parameters, result, name, page);
    page.line(0, "}");
}

fn function(depth: usize, start: &str, parameters: &[String], result: &str, stub: &str, page: &mut Page) {
    let mut signature = format!("{start}({}) -> {result} {{", parameters.join(", "));
    if INDENT.len() * depth + signature.len() > WIDTH {
        let parameters = parameters.join(&format!(",\n{INDENT}"));
        signature = format!("{start}(\n{INDENT}{parameters},\n) -> {result} {{");
    }
    page.line(depth, &format!("{signature}\n{INDENT}todo!({stub:?})\n}}"));
}
