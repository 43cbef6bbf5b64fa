//! From XML to the module's text, without the file system.
//!
//! `catalog` lists the trees and declarations, and `translate` turns each tree into a `plan` of
//! our nodes. `keys` decides which keys are fields and which are parameters, `types` gives each a
//! type, and `print` writes the Rust.

mod catalog;
mod controls;
mod keys;
mod names;
mod plan;
mod print;
mod report;
mod script;
mod stubs;
mod translate;
mod types;
mod xml;

use anyhow::{Result, ensure};
use bt_compiler::MAX_TREES;

use catalog::Catalog;
pub use catalog::File;
pub use print::Imported;
pub use report::{Place, Report};
pub use xml::Element;

/// Recurses as deep as the trees, through their subtrees.
pub fn module(files: &[File], report: &mut Report) -> Result<Imported> {
    let catalog = Catalog::of(files);
    let count = catalog.trees.len();
    ensure!(count > 0, "found no `<BehaviorTree>` to import");
    // The most that one tree may reach, so that no limit on subtrees needs checking.
    ensure!(count <= MAX_TREES, "found {count} trees, and one import takes at most {MAX_TREES}");
    let mut plan = translate::trees(&catalog, report)?;
    keys::assign(&mut plan)?;
    print::module(&catalog, &plan, report)
}
