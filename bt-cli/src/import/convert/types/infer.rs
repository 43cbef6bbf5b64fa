//! Groups the keys and ports that pass values to each other, and finds what shows their type.

use std::collections::BTreeMap;

use super::settle::{Group, Holder, Types};
use super::{INTEGER, REAL, Type};
use crate::import::convert::names::Names;
use crate::import::convert::plan::{Piece, Plan};
use crate::import::convert::script::{Expr, Key, Operator};
use crate::import::convert::stubs::Stub;

/// What is known of a group's type, from the surest to the least sure.
#[derive(Clone, Default)]
struct Evidence {
    declared: Option<Type>,
    /// What its literals have in common.
    written: Option<Type>,
    /// What it is used as.
    used: Option<Type>,
}

/// The groups, as a forest in which each root holds its group's evidence.
#[derive(Default)]
struct Groups {
    holders: BTreeMap<Holder, usize>,
    parents: Vec<usize>,
    evidence: Vec<Evidence>,
    /// Each key that is given to a port without a declared type, after that port.
    lent: Vec<(Holder, Holder)>,
    tree: usize,
}

pub fn infer(plan: &Plan, names: &mut Names) -> Types {
    let mut groups = Groups::default();
    for (index, stub) in plan.stubs.list.iter().enumerate() {
        for (name, port) in &stub.ports {
            let used = (!port.is_given_keys() && port.declaration.is_none()).then_some(Type::Text);
            let group =
                groups.add(Evidence { declared: port.declared_type.clone(), written: None, used });
            groups.holders.insert(Holder::Port(index, (*name).to_owned()), group);
        }
    }
    for (index, tree) in plan.trees.iter().enumerate() {
        groups.tree = index;
        for (key, entry) in &tree.entries {
            let written = entry.initial.as_ref().map(|(_, text)| Type::of_literal(text));
            let group = groups.add(Evidence { written, ..Evidence::default() });
            groups.holders.insert(Holder::Key(index, key.clone()), group);
        }
        for (name, port) in tree.declaration.iter().flat_map(|it| it.ports()) {
            let key = groups.key(&Key::Named(name.into()));
            groups.evidence[key].declared = Type::declared_by(port);
            let default = Expr::of_port(name, port.attribute("default").unwrap_or_default());
            if matches!(default, Expr::Literal(_)) {
                groups.pass(&default, key);
            }
        }
        tree.body.visit(&mut |node| {
            node.pieces().for_each(|piece| groups.piece(piece, &plan.stubs.list))
        });
    }
    let mut found = BTreeMap::new();
    for (holder, group) in std::mem::take(&mut groups.holders) {
        if matches!(&holder, Holder::Port(stub, name) if plan.stubs.list[*stub].ports[&**name].may_take_any_type())
        {
            continue;
        }
        let root = groups.root(group);
        let Evidence { declared, written, used } = groups.evidence[root].clone();
        let group = Group { kind: declared.or(written).or(used), members: Vec::new() };
        found.entry(root).or_insert(group).members.push(holder);
    }
    Types::settled(found.into_values(), groups.lent, names)
}

impl Groups {
    fn add(&mut self, evidence: Evidence) -> usize {
        self.evidence.push(evidence);
        self.parents.push(self.parents.len());
        self.parents.len() - 1
    }

    fn root(&mut self, mut group: usize) -> usize {
        while self.parents[group] != group {
            self.parents[group] = self.parents[self.parents[group]];
            group = self.parents[group];
        }
        group
    }

    fn key(&self, key: &Key) -> usize {
        self.holders[&Holder::Key(self.tree, key.clone())]
    }

    fn written(&mut self, kind: Type) -> usize {
        self.add(Evidence { written: Some(kind), ..Evidence::default() })
    }

    fn use_as(&mut self, value: &Expr, kind: Type) -> usize {
        let (group, used) = (self.value(value), Some(kind));
        let usage = self.add(Evidence { used, ..Evidence::default() });
        self.join(group, usage)
    }

    fn pass(&mut self, value: &Expr, to: usize) -> usize {
        let from = self.value(value);
        self.join(to, from)
    }

    /// Groups with different declared types stay apart.
    fn join(&mut self, one: usize, other: usize) -> usize {
        let (one, other) = (self.root(one), self.root(other));
        let [kept, added] = [one, other].map(|it| self.evidence[it].clone());
        if kept.declared.is_some() && added.declared.is_some() && kept.declared != added.declared {
            return one;
        }
        self.parents[other] = one;
        self.evidence[one] = Evidence {
            declared: kept.declared.or(added.declared),
            written: kept.written.into_iter().chain(added.written).reduce(able_to_hold_both),
            used: kept.used.into_iter().chain(added.used).max_by_key(|it| match it {
                Type::Bool | Type::Text => 0,
                _ => 1 + u8::from(it.is_real()),
            }),
        };
        one
    }

    fn piece(&mut self, piece: &Piece, stubs: &[Stub]) {
        match piece {
            Piece::Code(_) => {}
            Piece::Value(value, kind) => {
                let is_whole = matches!(kind, Type::Number(_)) && !kind.is_real();
                self.use_as(value, if is_whole { INTEGER } else { kind.clone() });
            }
            Piece::Field(key, kind) => {
                let group = self.key(key);
                self.evidence[group].declared = Some(kind.clone());
            }
            Piece::Effect(script) => {
                for (key, value) in script.assignments.iter().flatten() {
                    self.pass(value, self.key(key));
                }
            }
            Piece::Ports(stub, ports) => {
                for (name, value) in ports {
                    let (port, holder) =
                        (&stubs[*stub].ports[&**name], Holder::Port(*stub, name.clone()));
                    if !port.may_take_any_type() {
                        self.pass(value, self.holders[&holder]);
                    }
                    if let (Expr::Key(key), None) = (value, &port.declared_type) {
                        self.lent.push((holder, Holder::Key(self.tree, key.clone())));
                    }
                }
            }
            Piece::Subtree(call) => {
                for (key, value) in &call.arguments {
                    self.pass(value, self.holders[&Holder::Key(call.tree, key.clone())]);
                }
            }
        }
    }

    fn value(&mut self, value: &Expr) -> usize {
        match value {
            Expr::Key(key) => self.key(key),
            Expr::Untranslated(_) => self.add(Evidence::default()),
            _ if value.is_blank() => self.add(Evidence::default()),
            Expr::Literal(text) => self.written(Type::of_literal(text)),
            Expr::Bool(_) => self.written(Type::Bool),
            Expr::Integer(_) => self.written(INTEGER),
            Expr::Real(_) => self.written(REAL),
            Expr::Text(_) => self.written(Type::Text),
            Expr::Negative(number) => self.use_as(number, REAL),
            Expr::Not(_) => self.operation(value.parts(), Type::Bool, Type::Bool),
            Expr::Choice(parts) => {
                self.use_as(&parts[0], Type::Bool);
                let then = self.value(&parts[1]);
                self.pass(&parts[2], then)
            }
            Expr::Binary(operator, parts) => match operator {
                Operator::Logic(_) => self.operation(&**parts, Type::Bool, Type::Bool),
                Operator::Bits(_) => self.operation(&**parts, INTEGER, INTEGER),
                Operator::Arithmetic("/") => self.operation(&**parts, REAL, REAL),
                Operator::Join => {
                    parts.iter().for_each(|part| _ = self.value(part));
                    self.written(Type::Text)
                }
                Operator::Arithmetic(_) => {
                    let left = self.use_as(&parts[0], REAL);
                    self.pass(&parts[1], left)
                }
                Operator::Comparison(sign) => {
                    let left = match *sign {
                        "==" | "!=" => self.value(&parts[0]),
                        _ => self.use_as(&parts[0], REAL),
                    };
                    self.pass(&parts[1], left);
                    self.written(Type::Bool)
                }
            },
        }
    }

    fn operation(&mut self, operands: &[Expr], takes: Type, gives: Type) -> usize {
        for operand in operands {
            self.use_as(operand, takes.clone());
        }
        self.written(gives)
    }
}

/// Any value in XML is text, if it is nothing better.
fn able_to_hold_both(one: Type, other: Type) -> Type {
    match (one, other) {
        (one, other) if one == other => one,
        (Type::Number(_), Type::Number(_)) => REAL,
        (list @ Type::List(_), Type::Number(_)) | (Type::Number(_), list @ Type::List(_)) => list,
        _ => Type::Text,
    }
}
