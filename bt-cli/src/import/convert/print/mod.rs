//! Writes the module.

mod arguments;
mod code;
mod expression;
mod page;
mod scope;
mod stub;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, bail};
use bt_compiler::draft;

use super::catalog::Catalog;
use super::names::{Names, upper_camel_case};
use super::plan::{Piece, Plan};
use super::report::Report;
use super::stubs::Role;
use super::types::{self, Types};
use crate::wording::counted;
use page::Page;

const HEADING: &str = "\
// Imported from BehaviorTree.CPP's XML by `cargo bt import`, and now yours to edit.
// Fill in each `todo!` and each alias of `Unknown`, and read each WARNING.
";

const CONTEXT: &str = "
/// What the stubs act on. A stub is built anew for each run, so what must last belongs here too.
#[derive(Default)]
pub struct Context {
    /// The time since any fixed start. Set it before each tick.
    pub now: Micros,
}
";

const UNKNOWN: &str = "
/// Stands for a type that the XML does not give. The real one needs `Default`. It may need `Clone`,
/// `PartialEq` and `Display` for scripts, and `From<&str>` if the XML writes a value of it.
pub type Unknown = String;

";

pub struct Imported {
    pub text: String,
    pub summary: String,
}

/// What is settled before anything is written.
struct Module<'p, 'a> {
    plan: &'p Plan<'a>,
    types: Types,
    tree_names: Vec<String>,
    /// For each stub, the field of each port.
    fields: Vec<BTreeMap<&'a str, String>>,
    /// The functions, which no parameter may hide.
    functions: Names,
}

pub fn module(catalog: &Catalog, plan: &Plan, report: &mut Report) -> Result<Imported> {
    let mut names = plan.names.clone();
    let tree_names = tree_names(catalog, plan, &mut names);
    let types = types::infer(plan, &mut names);
    let mut functions = Names::default();
    functions
        .reserve(plan.stubs.list.iter().filter(|it| it.role == Role::Condition).map(|it| &it.name));
    let fields = plan.stubs.list.iter().map(stub::fields).collect();
    let module = Module { plan, types, tree_names, fields, functions };

    let mut page = Page::new(report);
    page.text.push_str(HEADING);
    page.list_errors();
    page.text += &format!("\nuse bt_runtime::{{{}}};\n{CONTEXT}", module.imports().join(", "));
    let unfinished =
        (0..catalog.files.len()).map(|file| module.file(catalog, file, &mut page)).sum();
    module.aliases(&mut page);
    module.stubs(&mut page);
    for control in &plan.controls {
        page.text += &format!("\n{}", control.source().replace('\r', ""));
    }

    let formatted = draft::format(&page.text);
    if let Some(mistake) = formatted.mistakes.first() {
        bail!("the importer wrote a tree that it cannot read, which is a bug: {}", mistake.message);
    }
    Ok(Imported { text: formatted.text, summary: module.summary(unfinished, report) })
}

impl Module<'_, '_> {
    fn imports(&self) -> Vec<&'static str> {
        let Plan { stubs, controls, trees, .. } = self.plan;
        let mut names = BTreeSet::from(["Micros", "behavior_tree"]);
        if !controls.is_empty() {
            names.extend(["Control", "Last", "Status", "Step", "Turn"]);
        }
        for stub in &stubs.list {
            match stub.role {
                Role::Task => names.extend(["Status", "Task"]),
                Role::Control => names.extend(["Control", "Step", "Turn"]),
                Role::Condition => {}
            }
        }
        for tree in trees {
            tree.body.visit(&mut |node| {
                for piece in &node.head {
                    let Piece::Code(code) = piece else { continue };
                    let paths = [(" Ending::", "Ending"), ("(Status::", "Status")];
                    names.extend(paths.iter().filter(|it| code.contains(it.0)).map(|it| it.1));
                }
            });
        }
        names.into_iter().collect()
    }

    fn aliases(&self, page: &mut Page) {
        if !self.types.aliases.is_empty() {
            page.text.push_str(UNKNOWN);
        }
        for (name, cpp) in &self.types.aliases {
            page.comments(0, cpp);
            page.line(0, &format!("pub type {name} = Unknown;"));
        }
    }

    fn summary(&self, unfinished: usize, report: &Report) -> String {
        format!(
            "Imported {}, {unfinished} with a `todo!()` of their own. Fill in {} and {}, and read {}.",
            counted(self.plan.trees.len(), "tree"),
            counted(self.plan.stubs.list.len(), "stub"),
            counted(self.types.aliases.len(), "type"),
            counted(report.warnings.len(), "warning"),
        )
    }
}

/// Trees that share a name get, before it, the last part of their path that no other of them has.
fn tree_names(catalog: &Catalog, plan: &Plan, names: &mut Names) -> Vec<String> {
    let parts = |file: usize| {
        let path = catalog.files[file].real_path.with_extension("");
        Vec::from_iter(path.iter().map(|part| part.to_string_lossy().into_owned()))
    };
    let wanted = Vec::from_iter(plan.trees.iter().map(|it| upper_camel_case(it.source.id())));
    let mut namesakes = BTreeMap::<_, (usize, BTreeMap<_, usize>)>::new();
    for (tree, name) in plan.trees.iter().zip(&wanted) {
        let (count, counts) = namesakes.entry(name).or_default();
        *count += 1;
        for part in BTreeSet::from_iter(parts(tree.source.file)) {
            *counts.entry(part).or_default() += 1;
        }
    }
    let named = plan.trees.iter().zip(&wanted).map(|(tree, name)| {
        let (count, counts) = &namesakes[name];
        let own = parts(tree.source.file).into_iter().rfind(|part| *count > 1 && counts[part] == 1);
        let prefix = upper_camel_case(&own.unwrap_or_default());
        let prefix = if prefix.eq_ignore_ascii_case(name) { "" } else { &prefix };
        names.of_type(&format!("{prefix} {name}"), "Tree", "Blackboard")
    });
    named.collect()
}
