//! Replaces the text of a source file, all at once or not at all.

use std::fs;
use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::Source;

/// Refuses if the file no longer holds `source.text`. A link stays a link.
pub fn rewrite(source: &Source, text: &str) -> Result<()> {
    let write = || {
        let path = source.path.canonicalize()?;
        let permissions = path.metadata()?.permissions();
        ensure!(!permissions.readonly(), "it is read-only");
        let folder = path.parent().context("it has no folder")?;
        let mut new = tempfile::Builder::new().prefix(".cargo-bt").tempfile_in(folder)?;
        new.write_all(text.as_bytes())?;
        new.as_file().set_permissions(permissions)?;
        new.as_file().sync_all()?;
        ensure!(fs::read(&path)? == source.text.as_bytes(), "it has changed meanwhile");
        new.persist(&path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", source.path.display()))
}
