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
mod generate;
mod lower;
mod neighbours;
mod nodes;
#[cfg(feature = "source")]
pub mod outline;
mod parse;
mod report;
mod syntax;

use proc_macro2::TokenStream;

use facts::Analysis;
#[cfg(feature = "source")]
pub use find::Mistake;
use neighbours::Graph;
use parse::Invocation;
use report::Errors;
use syntax::Tree;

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
        trees.into_iter().map(|tree| compile(tree, &runtime, &mut errors)).collect()
    };
    errors.into_tokens().into_iter().chain(strays).chain(items).collect()
}

fn compile(mut tree: Tree, runtime: &TokenStream, errors: &mut Errors) -> TokenStream {
    let before = errors.count();
    let analysis = Analysis::of(&tree);
    check::tree(&tree, &analysis, errors);
    if !tree.broken && errors.count() == before {
        let root = lower::tree(&tree, &analysis, errors);
        if errors.count() == before {
            return generate::tree(&tree, &analysis, &root, runtime);
        }
    }
    let mut items = fallback::salvage(&mut tree, errors.first(), runtime);
    let analysis = Analysis::of(&tree);
    items.extend(generate::tree(&tree, &analysis, &lower::tree(&tree, &analysis, errors), runtime));
    items
}
