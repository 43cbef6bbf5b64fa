//! Seeded edits to a random tree, which record where each node came from.

mod gentle;
mod rough;

use std::collections::BTreeSet;

use super::{Rng, case};
use crate::run::Move;
use crate::tree::{Kind, Node, Program, Tree};

/// How many patches are compiled together.
pub const BATCH: usize = 30;

/// The id of each cue that a patch adds.
pub const ADDED_CUE: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Class {
    /// The tree makes the same calls, apart from those of added cues.
    Gentle,
    /// Branches are also removed, swapped, moved and replaced.
    Rough,
    /// Nodes are only given `#[save(restart)]`.
    Marks,
}

/// The index of a tree in its program, and of a node in that tree, depth first.
pub type Origin = (usize, usize);

pub struct Patch {
    pub class: Class,
    pub before: Program,
    pub after: Program,
    pub moves: Vec<Move>,
    /// For each tree of `after` and each of its nodes, the index that it had before.
    pub origins: Vec<Vec<Option<usize>>>,
    /// The nodes that cannot go on running, since they are gone or have another parent.
    pub uprooted: BTreeSet<Origin>,
    /// Those that may have to start again, since what they store names their children.
    pub shaken: BTreeSet<Origin>,
    /// Some lasting state has been removed, or has children in other places.
    pub touches_memory: bool,
}

/// A node while it is edited.
#[derive(Clone)]
struct Draft {
    /// Without its children.
    node: Node,
    origin: Option<usize>,
    children: Vec<Draft>,
    /// No node is edited twice, since nothing could then tell it from a new one.
    is_edited: bool,
}

impl Draft {
    fn of(node: &Node, next: &mut usize) -> Self {
        let origin = Some(std::mem::replace(next, *next + 1));
        let children = node.children.iter().map(|child| Self::of(child, next)).collect();
        Self {
            node: Node { children: Vec::new(), ..node.clone() },
            origin,
            children,
            is_edited: false,
        }
    }

    fn added(kind: Kind, children: Vec<Self>) -> Self {
        Self { node: Node::leaf(kind), origin: None, children, is_edited: true }
    }

    fn finished(&self) -> Node {
        let mut node = Node {
            children: self.children.iter().map(Self::finished).collect(),
            ..self.node.clone()
        };
        if let Kind::Sequence { implicit } = &mut node.kind {
            *implicit &= node.children.len() > 1 && node.label.is_none() && !node.restarts;
        }
        // Several children stand for one only where no others could.
        if matches!(node.kind, Kind::Sequence { .. }) || rough::has_many(&node.kind) {
            for child in &mut node.children {
                if let Kind::Sequence { implicit } = &mut child.kind {
                    *implicit = false;
                }
            }
        }
        node
    }

    fn all(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children.iter().flat_map(Self::all)).collect()
    }

    fn at(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |draft, &child| &mut draft.children[child])
    }

    /// The way to each node that may be edited.
    fn paths(&self) -> Vec<Vec<usize>> {
        if matches!(self.node.kind, Kind::All(..) | Kind::Any(..) | Kind::LetAwait(_)) {
            return Vec::new();
        }
        let of_child = |(index, child): (usize, &Self)| {
            child.paths().into_iter().map(move |path| [&[index], &path[..]].concat())
        };
        [Vec::new()]
            .into_iter()
            .chain(self.children.iter().enumerate().flat_map(of_child))
            .collect()
    }
}

struct Editor<'e> {
    rng: &'e mut Rng,
    patch: &'e mut Patch,
    tree: usize,
    root: Draft,
}

/// The patch with this index, which does not depend on any other.
pub fn patch(seed: u64, index: usize) -> Patch {
    // The largest trees take too long to compile twice.
    let mut cases = (index * 7..).filter(|it| it % 20 != 19 && it % 60 != 35);
    let case = case(seed, cases.next().expect("the range is endless"));
    let class =
        [Class::Gentle, Class::Rough, Class::Gentle, Class::Rough, Class::Rough, Class::Marks]
            [index % 6];
    let mut patch = Patch {
        class,
        before: case.program.clone(),
        after: case.program,
        moves: case.moves,
        origins: Vec::new(),
        uprooted: BTreeSet::new(),
        shaken: BTreeSet::new(),
        touches_memory: false,
    };
    let rng = &mut Rng::new(!seed, index);
    for tree in 0..patch.before.trees.len() {
        let root = Draft::of(&patch.before.trees[tree].body, &mut 0);
        let edits = 1 + root.all().len() / 7;
        let mut editor = Editor { rng, patch: &mut patch, tree, root };
        let mut made = 0;
        for _ in 0..edits * 20 {
            made += usize::from(made < edits && editor.edit());
        }
        let Editor { root, .. } = editor;
        patch.origins.push(root.all().iter().map(|draft| draft.origin).collect());
        patch.after.trees[tree].body = root.finished();
    }
    patch
}

impl Editor<'_> {
    /// Says whether it has made an edit.
    fn edit(&mut self) -> bool {
        let paths = self.root.paths();
        let Some(path) = paths.get(self.rng.below(paths.len().max(1))) else { return false };
        match self.patch.class {
            Class::Marks => {
                let node = &mut self.root.at(path).node;
                node.restarts = !matches!(node.kind, Kind::Let(..));
                node.restarts
            }
            Class::Rough if self.rng.percent(90) => self.edit_roughly(path),
            _ => self.edit_gently(path),
        }
    }

    fn trees(&self) -> &[Tree] {
        &self.patch.after.trees
    }
}
