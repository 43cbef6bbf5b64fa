//! Makes Rust names of any text, each different from the others.

use std::collections::{HashMap, HashSet};

use heck::{ToSnakeCase, ToUpperCamelCase};
use unicode_ident::{is_xid_continue, is_xid_start};

use super::controls::Control;

const MAX_CHARACTERS: usize = 100;

/// What the module declares or uses under these names.
const TYPES: &str = "Context Unknown Control Ending Last Micros Status Step Task Turn Default From \
    Clone Option Some None String Vec";
const VALUES: &str = "bb now ctx ending gen";

#[derive(Clone)]
pub struct Names {
    taken: HashSet<String>,
    /// For each name that was wanted, the last number that it was given.
    numbers: HashMap<String, usize>,
}

impl Default for Names {
    fn default() -> Self {
        let reserved = TYPES.split(' ').chain(VALUES.split(' '));
        let taken = reserved.chain(Control::ALL.map(Control::name)).map(String::from).collect();
        Self { taken, numbers: HashMap::new() }
    }
}

impl Names {
    pub fn reserve<'n>(&mut self, names: impl Iterator<Item = &'n String>) {
        self.taken.extend(names.cloned());
    }

    /// `noun` is added if the name is taken. The name followed by `companion` is claimed too.
    pub fn of_type(&mut self, text: &str, noun: &str, companion: &str) -> String {
        let name = upper_camel_case(text);
        let name = if name.starts_with(is_xid_start) { name } else { format!("{noun}{name}") };
        let name = if self.is_free(&name, companion) { name } else { name + noun };
        self.claim(name, "", companion)
    }

    pub fn of_value(&mut self, text: &str) -> String {
        let name = words(text).to_snake_case();
        let name = if name.starts_with(is_xid_start) { name } else { format!("key_{name}") };
        let is_keyword = VALUES.split(' ').any(|it| it == name) || !is_identifier(&name);
        self.claim(if is_keyword { name + "_key" } else { name }, "_", "")
    }

    fn is_free(&self, name: &str, companion: &str) -> bool {
        let is_taken = |name: &str| self.taken.contains(name);
        is_identifier(name) && !is_taken(name) && !is_taken(&format!("{name}{companion}"))
    }

    fn claim(&mut self, wanted: String, joint: &str, companion: &str) -> String {
        let (mut name, mut number) = (wanted.clone(), *self.numbers.get(&wanted).unwrap_or(&1));
        while !self.is_free(&name, companion) {
            number += 1;
            name = format!("{}{joint}{number}", wanted.trim_end_matches('_'));
        }
        self.numbers.insert(wanted, number);
        self.taken.extend([name.clone(), format!("{name}{companion}")]);
        name
    }
}

/// A word that is in this case already keeps its spelling, so that `ComputeIK` can be searched for.
pub fn upper_camel_case(text: &str) -> String {
    let spell = |word: &str| match word.starts_with(char::is_uppercase)
        && word.contains(char::is_lowercase)
    {
        true => word.to_owned(),
        false => word.to_upper_camel_case(),
    };
    words(text).split(' ').map(spell).collect()
}

/// Spaces in place of all that a name cannot hold.
fn words(text: &str) -> String {
    let is_kept = |it: char| it.is_alphanumeric() && is_xid_continue(it);
    text.chars().take(MAX_CHARACTERS).map(|it| if is_kept(it) { it } else { ' ' }).collect()
}

fn is_identifier(name: &str) -> bool {
    syn::parse_str::<syn::Ident>(name).is_ok()
}
