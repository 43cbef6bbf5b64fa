//! The Rust files under PATH. They are read for each request, but parsed only when they change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::{Context, ensure};
use bt_compiler::Mistake;

use super::lock;
use super::mentions::Mentions;
use super::task_items::Items;
use super::tree::{self, Shown, Tree};
use crate::project::{self, Scan, Source, Unreadable};
use crate::server::http::{Refusal, refuse};

pub struct Workspace {
    /// PATH, with its links resolved.
    pub path: PathBuf,
    /// What the files' names are relative to.
    pub folder: PathBuf,
    latest: Mutex<Arc<Snapshot>>,
}

#[derive(Default)]
pub struct Snapshot {
    pub revision: u64,
    pub files: Vec<Arc<File>>,
    pub unreadable: Vec<Unreadable>,
}

/// Its methods parse, so they need a large stack.
pub struct File {
    pub name: String,
    pub source: Source,
    trees: OnceLock<Result<Vec<Tree>, Mistake>>,
    items: OnceLock<Items>,
    mentions: OnceLock<Mentions>,
}

impl Workspace {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let shown = path.display();
        let path = dunce::canonicalize(path).with_context(|| format!("cannot read {shown}"))?;
        ensure!(path.is_dir() || is_rust(&path), "{shown} is neither a Rust file nor a folder");
        let folder = path.parent().filter(|_| path.is_file()).unwrap_or(&path).to_owned();
        Ok(Self { path, folder, latest: Mutex::default() })
    }

    pub fn title(&self) -> String {
        self.path.file_name().unwrap_or(self.path.as_os_str()).to_string_lossy().into()
    }

    pub fn name_of(&self, path: &Path) -> String {
        let parts = path.strip_prefix(&self.folder).unwrap_or(path).iter();
        parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    /// The name of a file that is edited here, or that would be if it still existed. `path` comes
    /// from the page, which knows PATH only as Unicode.
    pub fn name_if_own(&self, path: &Path) -> Option<String> {
        let below = path.strip_prefix(&*self.folder.to_string_lossy()).ok()?;
        let (path, snapshot) = (self.folder.join(below), self.read());
        let is_own = snapshot.files.iter().any(|file| file.source.path == path)
            || snapshot.unreadable.iter().any(|file| file.path == path)
            || (path.starts_with(&self.path) && !path.exists());
        is_own.then(|| self.name_of(&path))
    }

    /// The file's path with links resolved, or a refusal if that is not a Rust file under PATH.
    pub fn writable(&self, file: &File) -> Result<PathBuf, Refusal> {
        match dunce::canonicalize(&file.source.path) {
            Ok(real) if real.starts_with(&self.path) && is_rust(&real) => Ok(real),
            Ok(_) => Err(refuse(
                403,
                format!("{} is a link, and not to a Rust file under {}", file.name, self.title()),
            )),
            Err(error) => Err(refuse(404, format!("cannot find {}: {error}", file.name))),
        }
    }

    /// What is on disk now.
    pub fn read(&self) -> Arc<Snapshot> {
        let mut latest = lock(&self.latest);
        let Scan { sources, unreadable } = project::scan(&self.path).unwrap_or_else(|error| {
            let message = format!("{error:#}");
            let whole = Unreadable { path: self.path.clone(), line: 1, column: 1, message };
            Scan { sources: Vec::new(), unreadable: vec![whole] }
        });
        let known: HashMap<_, _> = latest.files.iter().map(|it| (&it.source.path, it)).collect();
        let file = |source: Source| match known.get(&source.path) {
            Some(&old) if old.source.text == source.text => old.clone(),
            _ => Arc::new(File::new(self.name_of(&source.path), source)),
        };
        let files: Vec<_> = sources.into_iter().map(file).collect();
        let causes = |list: &[Unreadable]| list.iter().map(|it| it.to_string()).collect::<Vec<_>>();
        let is_same = files.iter().map(Arc::as_ptr).eq(latest.files.iter().map(Arc::as_ptr))
            && causes(&unreadable) == causes(&latest.unreadable);
        if !is_same {
            *latest = Arc::new(Snapshot { revision: latest.revision + 1, files, unreadable });
        }
        latest.clone()
    }
}

fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "rs") && path.is_file()
}

impl Snapshot {
    /// Names from the page are only looked up, never joined to a path, so they cannot leave PATH.
    pub fn file(&self, name: &str) -> Result<&Arc<File>, Refusal> {
        let missing = || refuse(404, format!("{name} is not one of the Rust files being edited"));
        self.files.iter().find(|file| file.name == name).ok_or_else(missing)
    }

    /// The index of one of its files.
    pub fn position(&self, file: &Arc<File>) -> usize {
        self.files.iter().take_while(|it| !Arc::ptr_eq(it, file)).count()
    }

    /// A tree's file, and its index among the file's trees.
    pub fn tree(&self, id: &str) -> Result<(&Arc<File>, usize), Refusal> {
        let file = self.file(tree::file_of(id))?;
        let missing = || refuse(404, format!("{} no longer has that tree", file.name));
        let index = file.readable(404)?.iter().position(|tree| tree.id == id);
        Ok((file, index.ok_or_else(missing)?))
    }
}

impl File {
    fn new(name: String, source: Source) -> Self {
        Self {
            name,
            source,
            trees: OnceLock::new(),
            items: OnceLock::new(),
            mentions: OnceLock::new(),
        }
    }

    pub fn with_text(&self, text: String) -> Self {
        Self::new(self.name.clone(), self.source_with(text))
    }

    pub fn source_with(&self, text: String) -> Source {
        Source { path: self.source.path.clone(), module: self.source.module.clone(), text }
    }

    /// An error if the text does not divide into tokens.
    pub fn parsed(&self) -> &Result<Vec<Tree>, Mistake> {
        self.trees.get_or_init(|| tree::read(&self.name, &self.source.text))
    }

    /// Its trees, or a refusal with this status that says why they cannot be found.
    pub fn readable(&self, status: u16) -> Result<&[Tree], Refusal> {
        self.parsed().as_deref().map_err(|mistake| refuse(status, self.describe(mistake)))
    }

    pub fn describe(&self, mistake: &Mistake) -> String {
        let (line, column) = project::place(&self.source.text, mistake.range.start);
        format!("{}:{line}:{column}: {}", self.name, mistake.message)
    }

    pub fn trees(&self) -> &[Tree] {
        self.parsed().as_deref().unwrap_or_default()
    }

    pub fn shown(&self, index: usize) -> Shown<'_> {
        self.trees()[index].shown(&self.name, &self.source.text)
    }

    pub fn tree_at(&self, offset: usize) -> Option<&Tree> {
        self.index_at(offset).map(|index| &self.trees()[index])
    }

    pub fn index_at(&self, offset: usize) -> Option<usize> {
        self.trees().iter().position(|tree| tree.written.range.contains(&offset))
    }

    /// A refusal if one of its trees does not parse.
    pub fn require_parsed(&self, index: usize) -> Result<(), Refusal> {
        self.trees()[index].written.draft.as_ref().map(drop).map_err(|mistake| {
            let cause = self.describe(mistake);
            refuse(409, format!("a tree that does not parse is not overwritten: {cause}"))
        })
    }

    pub fn mentions(&self) -> &Mentions {
        self.mentions.get_or_init(|| Mentions::of(&self.source.text))
    }

    pub fn items(&self) -> &Items {
        self.items.get_or_init(|| Items::of(&self.source.text))
    }
}
