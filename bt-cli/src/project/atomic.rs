//! Replaces a file so that a crash leaves either the whole old text or the whole new one.
//!
//! A rename would part a file from its hard links, so such a file is overwritten instead, once a
//! whole copy of the new text lies beside it.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Gives `false`, and changes nothing, if the file no longer holds `old`.
pub fn replace(path: &Path, old: &str, new: &str) -> io::Result<bool> {
    // A rename asks only for the folder's permission.
    let metadata = fs::metadata(path)?;
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let has_other_names = count_names(&File::options().write(true).open(path)?)? > 1;

    let folder = path.parent().unwrap_or(path);
    let mut temporary = tempfile::Builder::new().prefix(".bt-save-").tempfile_in(folder)?;
    temporary.write_all(new.as_bytes())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may keep another user's ownership, but any member may keep the group.
        let _ = fchown(&temporary, Some(metadata.uid()), Some(metadata.gid()))
            .or_else(|_| fchown(&temporary, None, Some(metadata.gid())));
    }
    temporary.as_file().set_permissions(metadata.permissions())?;
    temporary.as_file().sync_all()?;

    if fs::read(path)? != old.as_bytes() {
        return Ok(false);
    }
    if has_other_names {
        return overwrite(path, new, temporary).map(|()| true);
    }
    temporary.persist(path)?;
    // The save has happened, even on a system that cannot sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(true)
}

fn overwrite(path: &Path, new: &str, copy: NamedTempFile) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let written = file.write_all(new.as_bytes()).and_then(|()| file.set_len(new.len() as u64));
    let Err(error) = written.and_then(|()| file.sync_all()) else { return Ok(()) };
    let (_, copy) = copy.keep()?;
    Err(io::Error::new(error.kind(), format!("{error}; its whole text is in {}", copy.display())))
}

#[cfg(unix)]
fn count_names(file: &File) -> io::Result<u64> {
    Ok(std::os::unix::fs::MetadataExt::nlink(&file.metadata()?))
}

#[cfg(windows)]
fn count_names(file: &File) -> io::Result<u64> {
    Ok(winapi_util::file::information(file)?.number_of_links())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_file_that_changed_since_it_was_read_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trees.rs");
        std::fs::write(&path, "theirs").unwrap();
        assert!(!super::replace(&path, "as it was read", "mine").unwrap());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "theirs");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
