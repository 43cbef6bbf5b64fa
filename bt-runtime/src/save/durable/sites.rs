//! Where a node stands among a tree's subtrees, and how a loss names it.

use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use super::sketch::{Node, Sketch, Sketches, TOP};
use crate::Kind;
use crate::save::{Loss, LossKind};

/// So that no save can make its losses much larger than itself.
const MAX_PATH: usize = 256;

/// A node in one use of a tree. The node [`TOP`] stands for that use as a whole.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub site: usize,
    pub node: usize,
}

impl Place {
    pub const ROOT: Self = Self { site: 0, node: TOP };
}

/// One use of a tree.
#[derive(Clone, Copy)]
pub struct Site {
    pub tree: usize,
    /// The `subtree` node that runs it.
    pub call: Option<Place>,
}

pub struct Sites<'s> {
    pub trees: &'s Sketches<'s>,
    pub all: Vec<Site>,
}

impl<'s> Sites<'s> {
    pub fn new(trees: &'s Sketches<'s>) -> Self {
        Self { trees, all: vec![Site { tree: trees.root(), call: None }] }
    }

    pub fn sketch(&self, site: usize) -> &'s Sketch<'s> {
        &self.trees.0[self.all[site].tree]
    }

    pub fn node(&self, place: Place) -> &'s Node<'s> {
        &self.sketch(place.site).nodes[place.node]
    }

    /// Adds the site that a `subtree` node runs, if its tree is known.
    pub fn enter(&mut self, call: Place) -> Option<usize> {
        self.all.push(Site { tree: self.node(call).callee?, call: Some(call) });
        Some(self.all.len() - 1)
    }

    /// Without a name of its own, it takes that of the `let` or the node's keyword.
    pub fn loss(&self, kind: LossKind, place: Place, name: Option<&str>) -> Loss {
        let node = self.sketch(place.site).nodes.get(place.node);
        let own_name =
            node.map(|it| it.name.filter(|_| it.kind == Kind::Let).unwrap_or(it.kind.keyword()));
        Loss {
            kind,
            path: self.path(place),
            name: ending(name.or(own_name).unwrap_or("")).to_string(),
        }
    }

    fn path(&self, place: Place) -> String {
        let places = core::iter::successors(Some(place), |place| self.all[place.site].call);
        let nodes = places.flat_map(|Place { site, node }| {
            self.sketch(site).ancestry(node, TOP).map(move |node| self.node(Place { site, node }))
        });
        let mut path = String::new();
        let labels =
            nodes.filter_map(|it| it.label.or(it.name.filter(|_| it.kind == Kind::Subtree)));
        for label in labels {
            path = [ending(label), if path.is_empty() { "" } else { "/" }, &path].concat();
            if path.len() >= MAX_PATH {
                break;
            }
        }
        ending(&path).to_string()
    }
}

/// The last [`MAX_PATH`] bytes.
fn ending(text: &str) -> &str {
    (text.len().saturating_sub(MAX_PATH)..text.len())
        .find_map(|start| text.get(start..))
        .unwrap_or("")
}
