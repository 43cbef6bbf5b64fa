//! The keys of the tree that is being written, as Rust reaches them.

use std::collections::BTreeMap;

use super::Module;
use super::code::Written;
use crate::import::convert::plan::Entry;
use crate::import::convert::script::Key;
use crate::import::convert::types::Type;

pub struct Scope<'m, 'a> {
    pub(super) module: &'m Module<'m, 'a>,
    pub tree: usize,
    pub names: BTreeMap<&'m Key, String>,
    /// About the node being written.
    pub warnings: Vec<String>,
    pub has_todo: bool,
}

impl Scope<'_, '_> {
    pub fn entry(&self, key: &Key) -> &Entry {
        &self.module.plan.trees[self.tree].entries[key]
    }

    pub fn type_of_key(&self, key: &Key) -> &Type {
        self.module.types.of_key(self.tree, key)
    }

    pub fn place(&self, key: &Key) -> String {
        format!("{}{}", if self.entry(key).is_parameter { "*" } else { "bb." }, self.names[key])
    }

    /// What a method is called on.
    pub fn receiver(&self, key: &Key) -> String {
        self.place(key).trim_start_matches('*').to_owned()
    }

    pub fn or_todo(&mut self, written: Written) -> String {
        written.map(|code| code.text).unwrap_or_else(|warning| {
            self.warnings.push(warning);
            self.has_todo = true;
            "todo!()".into()
        })
    }

    pub fn is_shared_parameter(&self, key: &Key) -> bool {
        self.entry(key).is_parameter && !self.entry(key).is_written
    }
}
