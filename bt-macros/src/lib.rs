//! The entry point of `bt_runtime::behavior_tree!`. This crate is internal and may change in any
//! release: depend on `bt-runtime`.

use proc_macro::TokenStream;

/// Expands trees, which follow the path of the runtime crate in brackets.
#[proc_macro]
pub fn behavior_tree(input: TokenStream) -> TokenStream {
    bt_compiler::expand(input.into()).into()
}
