//! An input as the text of a Rust file.

/// Text that does not name the macro is taken for the inside of a block.
pub fn as_file(text: &str) -> String {
    match text.contains("behavior_tree") {
        true => text.to_owned(),
        false => format!("fn  é( ) {{ }}\nbehavior_tree! {{{text}}}  const  A :u8=1;"),
    }
}

/// `proc-macro2` keeps all that a thread has parsed, which would look like a leak.
pub fn forget_parsed_text() {
    proc_macro2::extra::invalidate_current_thread_spans();
}
