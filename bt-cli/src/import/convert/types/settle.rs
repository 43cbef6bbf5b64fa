//! The final types, with a name for each that the XML does not give.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use super::Type;
use crate::import::convert::names::{Names, upper_camel_case};
use crate::import::convert::script::Key;

/// Something that has a type.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    /// Of the tree with this index.
    Key(usize, Key),
    /// Of the stub with this index.
    Port(usize, String),
}

/// Holders of one type.
pub struct Group {
    pub kind: Option<Type>,
    pub members: Vec<Holder>,
}

#[derive(Default)]
pub struct Types {
    types: BTreeMap<Holder, Type>,
    /// By name, with the C++ type if one is declared.
    pub aliases: BTreeMap<String, Option<String>>,
}

impl Types {
    /// `lent` pairs each port without a declared type with each key that it is given.
    pub fn settled(
        groups: impl Iterator<Item = Group>,
        lent: Vec<(Holder, Holder)>,
        names: &mut Names,
    ) -> Self {
        let mut settled = Self::default();
        // Groups that would get one name most likely hold one type, so they share an alias.
        let mut aliases = HashMap::new();
        for Group { kind, members } in groups {
            let mut alias = |wanted: &str, cpp: Option<String>| {
                let known = aliases.entry((upper_camel_case(wanted), cpp.clone()));
                let name = known.or_insert_with(|| names.of_type(wanted, "Value", ""));
                settled.aliases.insert(name.clone(), cpp);
                Type::Alias(name.clone())
            };
            let kind = match kind {
                Some(Type::Alias(cpp)) => alias(&without_namespaces(&cpp), Some(cpp)),
                Some(kind) => kind,
                None => alias(commonest_name(&members), None),
            };
            settled.types.extend(members.into_iter().map(|holder| (holder, kind.clone())));
        }
        let mut parameters = HashMap::new();
        for (port, key) in lent {
            let (name, kind) = (port.name().to_owned(), settled.types[&key].clone());
            let of_port = settled.types.entry(port).or_insert(kind.clone());
            if *of_port != kind {
                let new = |name: &String| names.of_type(&format!("Any {name}"), "Type", "");
                *of_port = Type::Any(parameters.entry(name).or_insert_with_key(new).clone());
            }
        }
        settled
    }

    pub fn of_key(&self, tree: usize, key: &Key) -> &Type {
        &self.types[&Holder::Key(tree, key.clone())]
    }

    pub fn of_port(&self, stub: usize, port: &str) -> &Type {
        &self.types[&Holder::Port(stub, port.to_owned())]
    }
}

impl Holder {
    fn name(&self) -> &str {
        match self {
            Self::Key(_, key) => key.name(),
            Self::Port(_, name) => name,
        }
    }
}

/// `std::vector<msgs::Pose>` gives `vector Pose`.
fn without_namespaces(cpp: &str) -> String {
    let paths = cpp.split(['<', '>', ',', ' ']);
    Vec::from_iter(paths.filter_map(|path| path.rsplit("::").next())).join(" ")
}

/// A key's name says more than a port's, and of two that are as common the shorter is taken.
fn commonest_name(members: &[Holder]) -> &str {
    let mut counts = BTreeMap::<&str, usize>::new();
    for member in members {
        *counts.entry(member.name()).or_default() += match member {
            Holder::Key(_, Key::Own(..)) => 0,
            Holder::Port(..) => 1,
            Holder::Key(..) => 2,
        };
    }
    let commonest = counts.into_iter().max_by_key(|(name, count)| (*count, Reverse(name.len())));
    commonest.map_or("", |(name, _)| name)
}
