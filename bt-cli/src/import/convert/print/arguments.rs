//! Writes what a call lends to a stub or to another tree.

use std::collections::BTreeMap;

use super::code::{Code, Written};
use super::page::{INDENT, WIDTH};
use super::scope::Scope;
use crate::import::convert::keys::doubles;
use crate::import::convert::plan::Call;
use crate::import::convert::report::quoted;
use crate::import::convert::script::Expr;
use crate::import::convert::types::Type;

impl Scope<'_, '_> {
    /// `taken` is how much of the line the rest of the node needs.
    pub(super) fn ports(
        &mut self,
        index: usize,
        given: &BTreeMap<String, Expr>,
        taken: usize,
    ) -> String {
        let module = self.module;
        let stub = &module.plan.stubs.list[index];
        if stub.ports.is_empty() {
            return String::new();
        }
        let is_mutable = |name: &str| stub.ports[name].is_mutable();
        let doubles =
            doubles(given.iter().map(|(it, value)| (&**it, &**it, value, is_mutable(it))));
        let mut ports = Vec::from_iter(&stub.ports);
        // Copies are made before their key is lent.
        ports.sort_by_key(|(name, _)| !doubles.contains(name));
        let mut fields = Vec::new();
        for (name, port) in ports {
            let kind = module.types.of_port(index, name);
            let value = given.get(*name).filter(|it| !it.is_blank() || port.takes_blanks(kind));
            let is_optional = port.is_optional(kind, stub.uses);
            let (is_by_value, is_any) = (kind.is_copy(), matches!(kind, Type::Any(_)));
            let kind = &value.filter(|_| is_any).map_or(kind.clone(), |it| self.type_of(it));
            let value = value.map(|value| match (doubles.contains(name), port.is_mutable()) {
                (_, false) if is_by_value => self.owned(value, kind),
                // Nothing else tells Rust which kind of number it is.
                (_, is_mutable)
                    if is_any && value.is_literal() && matches!(kind, Type::Number(_)) =>
                {
                    let reference = if is_mutable { "&mut " } else { "&" };
                    let number = self.owned(value, kind)?.text;
                    Ok(Code::tight(format!("{reference}{number}_{}", kind.owned())))
                }
                (true, false) => self.lent_copy("&", value, kind),
                (false, false) => self.borrowed(value, kind),
                (false, true) => self.mutable(value, kind),
                (true, true) => {
                    self.warnings.push(format!(
                        "{} gets a copy of its key, since another port may write that key. What \
                         the stub writes to the copy is lost.",
                        quoted(name)
                    ));
                    self.lent_copy("&mut ", value, kind)
                }
            });
            let (field, value) = (&module.fields[index][name], value.map(|it| self.or_todo(it)));
            fields.push(match value {
                None if is_any => {
                    format!("{field}: None::<&{}()>", if port.is_mutable() { "mut " } else { "" })
                }
                None => format!("{field}: None"),
                Some(value) if is_optional => format!("{field}: Some({value})"),
                Some(value) if value == *field => value,
                Some(value) => format!("{field}: {value}"),
            });
        }
        let (name, line) = (&stub.ports_name, fields.join(", "));
        if taken + format!(", {name} {{ {line} }})),").len() <= WIDTH {
            return format!(", {name} {{ {line} }}");
        }
        format!(", {name} {{\n{INDENT}{},\n}}", fields.join(&format!(",\n{INDENT}")))
    }

    pub(super) fn call(&mut self, call: &Call) -> String {
        let module = self.module;
        let mut code = format!("{}(ctx", module.tree_names[call.tree]);
        for (key, parameter) in module.plan.trees[call.tree].parameters() {
            let (value, kind) = (&call.arguments[key], module.types.of_key(call.tree, key));
            let argument = if parameter.is_written {
                self.mutable(value, kind)
            } else {
                self.borrowed(value, kind)
            };
            code += &format!(", {}", self.or_todo(argument));
        }
        code + ")"
    }

    fn mutable(&self, value: &Expr, kind: &Type) -> Written {
        let Expr::Key(key) = value else { return self.lent_copy("&mut ", value, kind) };
        self.expect(value, kind)?;
        let is_parameter = self.entry(key).is_parameter;
        Ok(Code::tight(if is_parameter {
            self.names[key].clone()
        } else {
            format!("&mut {}", self.place(key))
        }))
    }

    fn lent_copy(&self, reference: &str, value: &Expr, kind: &Type) -> Written {
        let copy = self.owned(value, kind)?;
        // Without the braces, a reference to a `Copy` key would be one to the key itself.
        let is_place = kind.is_copy() && matches!(value, Expr::Key(_));
        let copy = if is_place { format!("{{ {} }}", copy.text) } else { copy.operand() };
        Ok(Code::tight(format!("{reference}{copy}")))
    }
}
