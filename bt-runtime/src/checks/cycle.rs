//! Finds cycles of subtrees.

use super::{Abilities, Message, Signature};
use crate::TreeInfo;

/// The most distinct trees that one tree may reach through subtrees, and the error past that. A 16-bit
/// target allows no array of 32 KiB, even in a constant.
const LIMIT: (usize, &str) = match usize::BITS {
    16 => (512, "a tree may use at most 512 different trees on a 16-bit target"),
    _ => (4096, "a tree may use at most 4,096 different trees"),
};
const MAX_TREES: usize = LIMIT.0;

/// A hidden `static` with the name of each tree's struct, so that it follows every `use` of the
/// tree and needs no generic arguments. Unlike types and constants, statics may form a cycle.
pub struct Link {
    pub signature: Signature,
    /// Orders all trees, and tells apart those with the same name.
    pub rank: u128,
    pub calls: &'static [&'static Link],
    pub info: &'static TreeInfo,
    pub abilities: &'static Abilities,
}

/// No type implements it, so a bound on it gives this message.
#[diagnostic::on_unimplemented(
    message = "`subtree` needs the name of a tree, and this is none",
    label = "not declared by `behavior_tree!`",
    note = "a `Task` is run with `task(…)`",
    note = "a tree is renamed with `use … as`, not with `type`"
)]
pub trait NamesTree {}

/// A tree's name is both a type and a value. For a name that is not a tree's, this stands in for
/// whichever of the two is missing.
pub struct NotATree;

/// Method lookup falls back on this for anything but a [`Link`], which gives our error message.
pub trait NoLink {
    fn __link(&self) -> &'static Link
    where
        Self: NamesTree,
    {
        unreachable!("nothing meets the bound")
    }
}

impl<T> NoLink for T {}

/// Ranks by place, so that a cycle is reported at the first tree on it.
pub const fn rank(line: u32, column: u32, identity: &str) -> u128 {
    let (mut hash, mut index) = (0xCBF2_9CE4_8422_2325_u64, 0);
    while index < identity.len() {
        hash = (hash ^ identity.as_bytes()[index] as u64).wrapping_mul(0x100_0000_01B3);
        index += 1;
    }
    (line as u128) << 96 | (column as u128) << 64 | hash as u128
}

static UNREADABLE: TreeInfo = TreeInfo::__new("", "", &[], &[]);

/// A tree on the path of the search, and its calls that are still to be followed.
type Frame<'a> = (&'a Link, &'a [&'a Link]);

impl Link {
    /// See [`NoLink`].
    pub const fn __link(&self) -> &Self {
        self
    }

    /// A cycle that starts with one of `calls`, and on which this tree has the lowest rank. Every
    /// cycle has exactly one such tree, which reports it and cuts it.
    pub const fn cycle(&self, calls: &[&Self]) -> Option<Message> {
        // Filling the large arrays takes rustc longer than most searches do.
        if let Some(found) = self.search(&mut [(self, calls); 33], &mut [0; 64]) {
            return found;
        }
        let path = &mut [(self, calls); MAX_TREES + 1];
        self.search(path, &mut [0; 2 * MAX_TREES]).expect(LIMIT.1)
    }

    /// Searches from the first frame of `path`. `None` if more trees are reached than `path` can
    /// hold.
    const fn search<'a>(
        &'a self,
        path: &mut [Frame<'a>],
        seen: &mut [u128],
    ) -> Option<Option<Message>> {
        let (mut top, mut count) = (0, 0);
        loop {
            let [callee, rest @ ..] = path[top].1 else {
                if top == 0 {
                    return Some(None);
                }
                top -= 1;
                continue;
            };
            path[top].1 = rest;
            if callee.rank == self.rank {
                return Some(Some(describe(path.split_at(top + 1).0)));
            }
            if callee.rank > self.rank && insert(seen, callee.rank) {
                (top, count) = (top + 1, count + 1);
                if count == path.len() {
                    return None;
                }
                path[top] = (callee, callee.calls);
            }
        }
    }

    /// The table of a subtree, unless reading it would go round a cycle.
    pub const fn info_unless(&self, cyclic: bool) -> &'static TreeInfo {
        if cyclic { &UNREADABLE } else { self.info }
    }

    /// As [`Self::info_unless`], for what it can do.
    pub const fn abilities_unless(&self, cyclic: bool) -> &'static Abilities {
        if cyclic { &Abilities::BLAMELESS } else { self.abilities }
    }
}

const fn describe(path: &[Frame<'_>]) -> Message {
    let mut message = Message::of(&["these subtrees form a cycle: "]);
    let mut index = 0;
    while index < path.len() {
        message.extend(&[path[index].0.signature.name, " -> "]);
        index += 1;
    }
    message.extend(&[
        path[0].0.signature.name,
        "; a tree cannot contain itself, so go round with a loop such as `forever` instead",
    ]);
    message
}

/// Adds a tree to a hash set, and says whether it is new. Constants are evaluated too slowly to
/// search a list.
const fn insert(set: &mut [u128], rank: u128) -> bool {
    let mut index = (rank >> 32) as u32 as usize;
    loop {
        index = index.wrapping_add(1) % set.len();
        if set[index] == rank {
            return false;
        }
        if set[index] == 0 {
            set[index] = rank;
            return true;
        }
    }
}
