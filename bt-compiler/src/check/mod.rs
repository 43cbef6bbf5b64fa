//! Finds the mistakes that can be seen within one tree.

mod claims;
mod names;
mod structure;

use crate::facts::Analysis;
use crate::report::Errors;
use crate::syntax::Tree;

#[cfg(feature = "source")]
pub use structure::Requirement;
pub use structure::{requirements, too_many_rivals};

pub fn tree(tree: &Tree, analysis: &Analysis, errors: &mut Errors) {
    names::check(tree, errors);
    structure::check(tree, analysis, errors);
    claims::check(&tree.root, errors);
}
