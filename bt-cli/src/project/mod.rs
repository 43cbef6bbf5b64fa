//! The Rust files under a path, and the trees in them, as every command sees them.

pub mod atomic;
mod files;
mod foreign;
mod index;
mod names;
mod packages;
mod survey;

pub use files::{Scan, Source, Unreadable, place, rust_files, scan};
pub use index::{Entry, Index};
pub use packages::{Packages, Selection, folder_of, package_around};
pub use survey::{Problem, Survey, survey};

/// Parsing and drawing recurse once for each level of a tree.
const STACK_BYTES: usize = 64 << 20;

/// A new thread also frees the text that `proc-macro2` keeps of all that a thread has parsed.
pub fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, work).expect("the system refused a thread");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
