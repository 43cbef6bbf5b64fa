//! `include_dir!` notices edits to the page's files, but not a file that is added.

fn main() {
    println!("cargo::rerun-if-changed=web/page");
}
