//! Shows the blackboards of a tree and its subtrees to a recorder.

use core::fmt::Debug;

use super::Site;
use crate::TreeInfo;

/// Takes the id of the `subtree` node that owns a field, the field's name, and its value.
pub(crate) type Visit<'a> = &'a mut dyn FnMut(Option<u32>, &'static str, Option<&dyn Debug>);

pub struct Fields<'a> {
    site: Site,
    owner: Option<u32>,
    visit: Visit<'a>,
}

impl<'a> Fields<'a> {
    pub(crate) fn new(root: &'static TreeInfo, visit: Visit<'a>) -> Self {
        Self { site: Site::root(root), owner: None, visit }
    }

    pub fn field(&mut self, name: &'static str, value: Option<&dyn Debug>) {
        (self.visit)(self.owner, name, value);
    }

    pub fn of_subtree(&mut self, node: u16) -> Fields<'_> {
        Fields {
            site: self.site.called_by(node),
            owner: Some(self.site.id(node)),
            visit: self.visit,
        }
    }
}

pub struct Peek<'a, T>(pub &'a T);

impl<'a, T: Debug> Peek<'a, T> {
    pub fn __debug(self) -> Option<&'a dyn Debug> {
        Some(self.0)
    }
}

/// Method lookup falls back on this where the value is not `Debug`.
pub trait PeekOpaque: Sized {
    fn __debug(self) -> Option<&'static dyn Debug> {
        None
    }
}

impl<T> PeekOpaque for Peek<'_, T> {}
