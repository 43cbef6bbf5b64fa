//! Embeds the debugger's page, so that installing needs nothing but Cargo.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

const PAGE: &str = "web/page";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={PAGE}");
    let mut rows = Vec::new();
    list(Path::new(PAGE), "", &mut rows)
        .map_err(|error| io::Error::other(format!("cannot list {PAGE}: {error}")))?;
    rows.sort();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("page_files.rs"), format!("&[\n{}]\n", rows.concat()))
}

/// Adds a row of Rust for each file under `directory`, which is served at `url`.
fn list(directory: &Path, url: &str, rows: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let entry = entry?;
        let url = format!("{url}/{}", entry.file_name().to_string_lossy());
        if entry.path().is_dir() {
            list(&entry.path(), &url, rows)?;
        } else {
            let file = format!("/{PAGE}{url}");
            let bytes = format!("include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {file:?}))");
            rows.push(format!("({url:?}, {bytes}),\n"));
        }
    }
    Ok(())
}
