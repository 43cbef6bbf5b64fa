//! The blocks that make a recording describe itself.

use core::fmt::Display;
use core::ptr;

use super::Sink;
use super::block::{Block, Tag};
use super::subject::Inspected;
use crate::Node;

pub fn agent(sink: &mut impl Sink, agent: u64, tree: u64, name: &dyn Display) {
    let mut block = Block::begin(sink, Tag::Agent);
    block.number(agent);
    block.number(tree);
    block.formatted(format_args!("{name}"));
}

pub fn tree(sink: &mut impl Sink, number: u64, tree: &impl Inspected) {
    let mut block = Block::begin(sink, Tag::Tree);
    block.number(number);
    block.text(tree.info().name());
    block.number(tree.info().node_count() as u64);
    branch(&mut block, tree.info().root(), None);
    let mut count = 0;
    tree.visit_fields_dyn(&mut |_, _, _| count += 1);
    block.number(count);
    tree.visit_fields_dyn(&mut |owner, name, _| {
        block.link(owner.map(|id| id as usize));
        block.text(name);
    });
}

fn branch(block: &mut Block<'_, impl Sink>, node: Node, parent: Option<Node>) {
    let (info, tree) = (node.info(), node.tree());
    block.number(node.id() as u64);
    block.link(parent.map(Node::id));
    for text in [Some(info.kind().keyword()), Some(info.source()), info.label(), info.arm()] {
        block.text(text.unwrap_or_default());
    }
    block.number(info.claims().len() as u64);
    info.claims().iter().for_each(|claim| block.text(claim));
    let is_inherited = parent.is_some_and(|parent| ptr::eq(parent.tree(), tree));
    for text in [tree.name(), tree.file()] {
        block.text(if is_inherited { "" } else { text });
    }
    block.number(info.line().into());
    block.number(info.column().into());
    node.children_and_defaults().for_each(|child| branch(block, child, Some(node)));
}
