//! The `behavior_tree!` language as a library.

/// Expands trees.
pub fn expand(_input: proc_macro2::TokenStream) -> proc_macro2::TokenStream {
    quote::quote!(::core::compile_error!("the code generator is not written yet");)
}
