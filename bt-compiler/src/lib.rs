//! The `behavior_tree!` language as a library. Depend on `bt-runtime`, not on this crate: its API
//! follows the needs of the macro and is not stable.
//!
//! A tree passes through four stages, each with its own output: `parse` gives the syntax, `check`
//! reports mistakes, `lower` cuts the tree into regions, and `generate` writes the Rust. Each
//! asks `nodes` for what is particular to a kind of node.

mod check;
mod code;
#[cfg(feature = "source")]
pub mod draft;
mod facts;
mod fallback;
#[cfg(feature = "source")]
mod find;
mod foreseen;
mod generate;
mod lower;
mod neighbours;
mod nodes;
#[cfg(feature = "source")]
pub mod outline;
mod parse;
mod report;
mod suspicion;
mod syntax;
mod unstorable;

use proc_macro2::TokenStream;

use facts::Analysis;
#[cfg(feature = "source")]
pub use find::Mistake;
use neighbours::Graph;
use parse::Invocation;
use report::Errors;
use syntax::Tree;
#[cfg(feature = "source")]
pub use syntax::{MAX_NESTING, MAX_NODES, MAX_TREES};

/// Expands `[path of the runtime] trees…` to items, and to a `compile_error!` for each mistake.
pub fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let Invocation { runtime, mut trees, strays } = parse::invocation(input, &mut errors);
    let graph = Graph::of(&trees);
    let items: TokenStream = if let Some(top) = graph.too_far_reaching() {
        errors.add(trees[top].name.span(), "a tree may use at most 4,096 different trees");
        fallback::names_alone(&trees, errors.first(), &runtime)
    } else {
        neighbours::describe_callees(&mut trees, &graph);
        let merged = neighbours::merged(&mut trees, &graph);
        let compile = |(tree, merged)| compile(tree, merged, &runtime, &mut errors);
        trees.into_iter().zip(merged).map(compile).collect()
    };
    errors.into_tokens().into_iter().chain(strays).chain(items).collect()
}

fn compile(
    mut tree: Tree,
    merged: Option<Tree>,
    runtime: &TokenStream,
    errors: &mut Errors,
) -> TokenStream {
    // Any mistake is reported of the tree as it is written, where its user can find it.
    let merged = merged.and_then(|it| try_compile(&it, &tree, runtime, &mut Errors::default()));
    if let Some(items) = merged.or_else(|| try_compile(&tree, &tree, runtime, errors)) {
        return items;
    }
    let mut items = fallback::salvage(&mut tree, errors.first(), runtime);
    let analysis = Analysis::of(&tree);
    let root = lower::tree(&tree, &analysis, errors);
    items.extend(generate::tree(&tree, &tree, &analysis, &root, runtime));
    items
}

/// `tree` is `written`, or that with some subtrees merged. `None` if it has a mistake.
fn try_compile(
    tree: &Tree,
    written: &Tree,
    runtime: &TokenStream,
    errors: &mut Errors,
) -> Option<TokenStream> {
    let before = errors.count();
    let analysis = Analysis::of(tree);
    check::tree(tree, &analysis, errors);
    let root =
        (!tree.broken && errors.count() == before).then(|| lower::tree(tree, &analysis, errors))?;
    (errors.count() == before).then(|| generate::tree(tree, written, &analysis, &root, runtime))
}
