//! Follows slots into the outros that run them. The macro leaves the same to constants.

use std::collections::BTreeSet;

use super::{Node, Tree};
use crate::find::Mistake;
use crate::nodes::{Kind, fits_an_outro, too_deep_for_an_outro};

impl Tree {
    /// The slots that it runs in an outro, and the bodies that it gives which are too deep for one.
    /// `subtree` gives those slots for the tree at a `subtree` node, if that tree is known.
    pub fn outro_slots<'a>(
        &self,
        subtree: impl Fn(usize) -> Option<&'a BTreeSet<String>>,
    ) -> (BTreeSet<String>, Vec<Mistake>) {
        let (mut slots, mut mistakes) = (BTreeSet::new(), Vec::new());
        let mut unvisited: Vec<(&Node, bool)> = self.root.iter().map(|it| (it, false)).collect();
        while let Some((node, in_outro)) = unvisited.pop() {
            slots.extend(node.slot().filter(|_| in_outro).map(ToString::to_string));
            let callee = node.call().and_then(|_| subtree(node.id.into()));
            for (index, child) in node.children.iter().enumerate() {
                let fills_outro = callee
                    .zip(child.fills())
                    .is_some_and(|(it, slot)| it.contains(&slot.to_string()));
                if fills_outro && !fits_an_outro(child) {
                    let range = child.span.byte_range();
                    mistakes.push(Mistake { range, message: too_deep_for_an_outro() });
                }
                let is_outro = node.kind() == Kind::Try && index > 0;
                unvisited.push((child, in_outro || fills_outro || is_outro));
            }
        }
        (slots, mistakes)
    }
}
