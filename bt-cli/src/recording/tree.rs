//! A tree as a recording declares it.

use std::sync::Arc;

use bt_compiler::draft::Offer;
use serde::Serialize;

use super::cursor::{Cursor, Parsed, damaged};

const MAX_NODES: u32 = 1_000_000;
const MAX_FIELDS: u32 = 1_000_000;
const MAX_CLAIMS: u32 = 1024;
/// Nodes inherit the name and file of their tree, so a long one would be served many times over.
const MAX_ORIGIN: usize = 4096;

#[derive(PartialEq, Eq, Hash, Serialize)]
pub struct Tree {
    pub name: Box<str>,
    /// Depth first.
    nodes: Vec<Node>,
    fields: Vec<Field>,
    /// Each node's place in `nodes`, by id.
    #[serde(skip)]
    places: Vec<Option<u32>>,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Node {
    id: u32,
    parent: Option<u32>,
    kind: Box<str>,
    /// Each of its children runs on a stack of its own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    forks: bool,
    source: Box<str>,
    label: Box<str>,
    arm: Box<str>,
    claims: Vec<Box<str>>,
    tree: Arc<str>,
    file: Arc<str>,
    line: u64,
    column: u64,
}

#[derive(PartialEq, Eq, Hash, Serialize)]
struct Field {
    owner: Option<u32>,
    name: Box<str>,
}

impl Tree {
    pub(super) fn read(cursor: &mut Cursor) -> Parsed<Self> {
        let name = cursor.text()?.into();
        let count = cursor.count("nodes", MAX_NODES)?;
        if count == 0 {
            return damaged("a tree has no nodes");
        }
        let places = vec![None; count as usize];
        let mut tree = Self { name, nodes: Vec::new(), fields: Vec::new(), places };
        for place in 0..count {
            let node = tree.read_node(cursor)?;
            if tree.places[node.id as usize].replace(place).is_some() {
                return damaged(format!("node {} is listed twice", node.id));
            }
            tree.nodes.push(node);
        }
        for _ in 0..cursor.count("fields", MAX_FIELDS)? {
            tree.fields.push(Field { owner: cursor.link(count)?, name: cursor.text()?.into() });
        }
        Ok(tree)
    }

    fn read_node(&self, cursor: &mut Cursor) -> Parsed<Node> {
        let (id, parent) = (cursor.node(self.node_count())?, cursor.link(self.node_count())?);
        let above = parent.and_then(|parent| self.node(parent));
        if above.is_none() && (parent.is_some() || !self.nodes.is_empty()) {
            return damaged(format!("node {id} does not come after its parent"));
        }
        let mut text = || cursor.text().map(Box::from);
        let (kind, source, label, arm) = (text()?, text()?, text()?, text()?);
        let claims = (0..cursor.count("claims", MAX_CLAIMS)?)
            .map(|_| cursor.text().map(Box::from))
            .collect::<Parsed<_>>()?;
        let (tree, file) = match (cursor.text()?, cursor.text()?, above) {
            ("", "", Some(above)) => (above.tree.clone(), above.file.clone()),
            (tree, file, _) if tree.len() + file.len() > MAX_ORIGIN => {
                return damaged(format!("a tree's name and file exceed {MAX_ORIGIN} bytes"));
            }
            (tree, file, _) => (tree.into(), file.into()),
        };
        let (line, column) = (cursor.number()?, cursor.number()?);
        let forks = Offer::named(&kind).is_some_and(|offer| offer.forks);
        Ok(Node { id, parent, kind, forks, source, label, arm, claims, tree, file, line, column })
    }

    fn node(&self, id: u32) -> Option<&Node> {
        self.places[id as usize].map(|place| &self.nodes[place as usize])
    }

    pub fn node_count(&self) -> u32 {
        self.places.len() as u32
    }

    pub fn field_count(&self) -> u32 {
        self.fields.len() as u32
    }

    pub(super) fn parent(&self, id: u32) -> Option<u32> {
        self.node(id)?.parent
    }

    /// A node's label and source.
    pub(super) fn words(&self, id: u32) -> impl Iterator<Item = &str> {
        self.node(id).into_iter().flat_map(|node| [&*node.label, &node.source])
    }

    /// Roughly the bytes that it takes in memory, or as JSON.
    pub(super) fn weight(&self) -> usize {
        let text = |text: &str| size_of::<Box<str>>() + text.len();
        let node = |node: &Node| {
            let own = [&*node.kind, &node.source, &node.label, &node.arm, &node.tree, &node.file];
            let texts = own.into_iter().chain(node.claims.iter().map(|claim| &**claim));
            size_of::<Node>() + texts.map(text).sum::<usize>()
        };
        let fields = self.fields.iter().map(|field| size_of::<Field>() + field.name.len());
        self.name.len() + self.nodes.iter().map(node).chain(fields).sum::<usize>()
    }
}
