//! The custom nodes, each with all the ports that any file gives it.

use std::collections::{BTreeMap, HashMap};

use heck::ToSnakeCase;

use super::catalog::Item;
use super::names::Names;
use super::report::Place;
use super::script::{Expr, Key};
use super::types::Type;
use super::xml::Element;

/// They say nothing of what a port holds.
const GENERAL_WORDS: [&str; 10] =
    ["in", "input", "out", "output", "element", "item", "value", "list", "queue", "vector"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Task,
    Condition,
    Control,
}

impl Role {
    /// How the node that runs such a stub starts.
    pub fn opening(self) -> &'static str {
        match self {
            Self::Task => "task(",
            Self::Condition => "condition(",
            Self::Control => "control(",
        }
    }
}

pub struct Stub<'a> {
    pub id: &'a str,
    pub role: Role,
    pub name: String,
    /// The struct of its ports.
    pub ports_name: String,
    pub ports: BTreeMap<&'a str, Port<'a>>,
    pub declaration: Option<&'a Element>,
    pub first_use: Place,
    pub uses: usize,
}

#[derive(Default)]
pub struct Port<'a> {
    pub declaration: Option<&'a Element>,
    pub declared_type: Option<Type>,
    is_declared_output: bool,
    is_named_input: bool,
    is_named_for_any_type: bool,
    first_key: Option<Key>,
    has_several_keys: bool,
    /// How many uses give it a key, some text, and a blank.
    keys: usize,
    texts: usize,
    blanks: usize,
}

impl Port<'_> {
    fn named(name: &str) -> Self {
        let name = name.to_snake_case();
        let has = |words: [&str; 2]| name.split('_').any(|it| words.contains(&it));
        Self {
            is_named_input: has(["in", "input"]) && !has(["out", "output"]),
            is_named_for_any_type: name.split('_').all(|it| GENERAL_WORDS.contains(&it)),
            ..Self::default()
        }
    }

    /// A node such as `ForEach` takes keys of any type, so it shows no two of them to be alike.
    pub fn may_take_any_type(&self) -> bool {
        self.declared_type.is_none() && self.is_named_for_any_type && self.has_several_keys
    }

    /// One that is not declared, and is only given keys, may be an output.
    pub fn is_mutable(&self) -> bool {
        match self.declaration {
            Some(_) => self.is_declared_output,
            None => self.texts == 0 && self.keys > 0 && !self.is_named_input,
        }
    }

    pub fn is_given_keys(&self) -> bool {
        self.keys > 0
    }

    /// A blank is the empty text to an input of text, and to any other port it is no value.
    pub fn takes_blanks(&self, kind: &Type) -> bool {
        *kind == Type::Text && !self.is_mutable()
    }

    pub fn is_optional(&self, kind: &Type, uses: usize) -> bool {
        self.keys + self.texts + if self.takes_blanks(kind) { self.blanks } else { 0 } < uses
    }
}

#[derive(Default)]
pub struct Stubs<'a> {
    pub list: Vec<Stub<'a>>,
    indices: HashMap<(&'a str, Role), usize>,
}

impl<'a> Stubs<'a> {
    pub fn find(&self, id: &'a str, role: Role) -> Option<usize> {
        self.indices.get(&(id, role)).copied()
    }

    pub fn add(
        &mut self,
        (id, role): (&'a str, Role),
        place: &Place,
        declarations: &[Item<'a>],
        names: &mut Names,
    ) -> usize {
        let type_name = names.of_type(id, "Node", "Ports");
        let mut ports = BTreeMap::<_, Port>::new();
        for (name, element) in declarations.iter().flat_map(Item::ports) {
            let port = ports.entry(name).or_insert_with(|| Port::named(name));
            port.declaration.get_or_insert(element);
            port.is_declared_output |= element.name != "input_port";
            port.declared_type = port.declared_type.take().or_else(|| Type::declared_by(element));
        }
        self.indices.insert((id, role), self.list.len());
        self.list.push(Stub {
            id,
            role,
            ports_name: format!("{type_name}Ports"),
            name: if role == Role::Condition { names.of_value(id) } else { type_name },
            ports,
            declaration: declarations.first().map(|it| it.element),
            first_use: place.clone(),
            uses: 0,
        });
        self.list.len() - 1
    }
}

impl<'a> Stub<'a> {
    pub fn count_use(&mut self, given: &BTreeMap<&'a str, Expr>) {
        self.uses += 1;
        for (name, value) in given {
            let port = self.ports.entry(name).or_insert_with(|| Port::named(name));
            match value {
                Expr::Key(key) => {
                    port.keys += 1;
                    port.has_several_keys |=
                        port.first_key.get_or_insert_with(|| key.clone()) != key;
                }
                _ if value.is_blank() => port.blanks += 1,
                _ => port.texts += 1,
            }
        }
    }
}
