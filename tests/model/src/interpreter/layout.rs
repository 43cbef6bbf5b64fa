//! Lays out the places of a program, through subtrees and slots.

use std::collections::BTreeMap;

use super::{Board, Id, Interpreter, LastingState, Place, RunState, Scope};
use crate::expr::Binding;
use crate::tree::{Fill, Kind, Node, Tree};

/// What still counts of a slot's default when a body has replaced it.
#[derive(Clone, Copy, Default)]
pub(super) struct Replaced {
    pub nodes: usize,
    pub claims: u8,
}

impl<'p> Interpreter<'p> {
    pub(super) fn add_tree(
        &mut self,
        tree: &'p Tree,
        caller: Option<usize>,
        call: Option<&'p Node>,
    ) -> Id {
        let (values, board) = (BTreeMap::new(), Board::new(tree));
        self.scopes.push(Scope { tree, caller, call, values, board, draws: 0 });
        self.add_node(&tree.body, self.scopes.len() - 1)
    }

    fn add_node(&mut self, node: &'p Node, scope: usize) -> Id {
        let id = self.places.len();
        self.places.push(Place {
            node,
            scope,
            parent: None,
            children: Vec::new(),
            replaced: Replaced::default(),
            running: false,
            is_stopped: false,
            last_ticked: None,
            run: RunState::default(),
            lasting: LastingState::default(),
        });
        self.places[id].children = if let Kind::Subtree { tree, .. } = node.kind {
            vec![self.add_tree(&self.program.trees[tree], Some(scope), Some(node))]
        } else if let Some((_, body)) = self.filling(id) {
            if let [default] = &node.children[..] {
                self.places[id].replaced = self.measure(default, scope);
            }
            vec![self.add_node(body, self.scopes[scope].caller.expect("a caller"))]
        } else {
            node.children.iter().map(|child| self.add_node(child, scope)).collect()
        };
        for child in self.children(id) {
            self.places[child].parent = Some(id);
        }
        id
    }

    /// Lays out a default, and takes it away again.
    fn measure(&mut self, default: &'p Node, scope: usize) -> Replaced {
        let scopes = self.scopes.len();
        let id = self.add_node(default, scope);
        let claims = self.claims(id);
        self.scopes.truncate(scopes);
        Replaced { nodes: self.places.drain(id..).map(|it| 1 + it.replaced.nodes).sum(), claims }
    }

    /// What the caller gives, if this is a slot that it fills.
    pub(super) fn filling(&self, id: Id) -> Option<(&'p Fill, &'p Node)> {
        let Kind::Slot { index, .. } = self.kind(id) else { return None };
        let call = self.scopes[self.places[id].scope].call.expect("the root has no slots");
        let Kind::Subtree { fills, .. } = &call.kind else { panic!("a call is a `subtree`") };
        fills.iter().zip(&call.children).find(|(fill, _)| fill.slot == *index)
    }

    /// A stored value. One that a body has received is looked up where its slot stands.
    pub(super) fn value(&self, id: Id, binding: Binding) -> u32 {
        let scope = self.places[id].scope;
        let mut below = id;
        while let Some(above) = self.places[below].parent {
            if let (Kind::Slot { handed, .. }, Some((fill, _))) =
                (self.kind(above), self.filling(above))
                && self.places[below].scope == scope
                && fill.received.contains(&binding)
            {
                let handed = handed.iter().find(|it| it.name == binding).expect("a handed name");
                return self.value(above, handed.value);
            }
            below = above;
        }
        self.scopes[scope].values[&binding.id]
    }
}
