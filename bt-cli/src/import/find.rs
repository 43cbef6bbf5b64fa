//! Reads the files that the paths name, and those that they include.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::convert::{Element, File, Place, Report};

const MAX_INCLUDE_DEPTH: usize = 32;

pub fn files(paths: &[PathBuf], report: &mut Report) -> Result<Vec<File>> {
    let mut finder = Finder { files: Vec::new(), seen: HashMap::new(), open: Vec::new(), report };
    for path in paths {
        path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        let is_shown = |it: &DirEntry| !it.file_name().to_string_lossy().starts_with('.');
        let entries = WalkDir::new(path).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|it| it.depth() == 0 || is_shown(it)) {
            let (file, read) = match &entry {
                Ok(it) if it.path().is_dir() || (it.depth() > 0 && !is_xml(it.path())) => continue,
                Ok(it) => (it.path(), finder.read(it.path()).map(drop)),
                Err(error) => (error.path().unwrap_or(path), Err(error.to_string())),
            };
            if let Err(cause) = read {
                finder.report.error(&Place::start_of(file), cause);
            }
        }
    }
    Ok(finder.files)
}

/// A Groot2 project holds includes, and the declarations of the nodes.
fn is_xml(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("xml") || extension.eq_ignore_ascii_case("btproj")
}

struct Finder<'a> {
    files: Vec<File>,
    /// By their real paths. `None` for one that gave nothing.
    seen: HashMap<PathBuf, Option<usize>>,
    /// The files whose includes are being read, outermost first.
    open: Vec<usize>,
    report: &'a mut Report,
}

impl Finder<'_> {
    /// Gives the file's index. A mistake inside the file is reported here, with its own place.
    fn read(&mut self, path: &Path) -> Result<Option<usize>, String> {
        let unreadable = |error| format!("cannot read {}: {error}", path.display());
        let real_path = dunce::canonicalize(path).map_err(unreadable)?;
        if let Some(&known) = self.seen.get(&real_path) {
            return known.map_or(Ok(()), |it| self.refuse_cycle(it)).map(|()| known);
        }
        // A pipe or a device might never end.
        if !real_path.is_file() {
            return Err(format!("{} is not a file", path.display()));
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            return Err(format!("includes nest more than {MAX_INCLUDE_DEPTH} deep"));
        }
        let bytes = fs::File::open(path).map_err(unreadable)?;
        let root = Element::read(path, bytes, self.report);
        let index = root.is_some().then_some(self.files.len());
        self.seen.insert(real_path.clone(), index);
        if let (Some(root), Some(index)) = (root, index) {
            self.files.push(File { real_path, root, includes: Vec::new() });
            self.open.push(index);
            self.read_includes(index);
            self.open.pop();
        }
        Ok(index)
    }

    fn refuse_cycle(&self, file: usize) -> Result<(), String> {
        let Some(start) = self.open.iter().position(|it| *it == file) else { return Ok(()) };
        let name = |index: &usize| self.files[*index].root.place.file.display().to_string();
        let names: Vec<_> = self.open[start..].iter().chain([&file]).map(name).collect();
        Err(format!("these files include each other: {}", names.join(" -> ")))
    }

    fn read_includes(&mut self, index: usize) {
        // The importer warns of an include from a ROS package, whose folder it cannot know.
        let includes = self.files[index].root.children_named("include");
        let includes = includes.filter(|it| it.attribute("ros_pkg").is_none());
        let includes: Vec<_> = includes
            .map(|it| (it.place.clone(), it.attribute("path").map(PathBuf::from)))
            .collect();
        for (place, path) in includes {
            let folder = place.file.parent().unwrap_or(Path::new(""));
            let path = path.ok_or_else(|| "this `include` has no `path`".to_owned());
            match path.and_then(|it| self.read(&folder.join(it).components().collect::<PathBuf>()))
            {
                Ok(included) => self.files[index].includes.extend(included),
                Err(cause) => self.report.error(&place, cause),
            }
        }
    }
}
