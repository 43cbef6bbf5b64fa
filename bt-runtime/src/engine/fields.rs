//! Shows the blackboards of a tree and its subtrees to a recorder.

use core::fmt::Debug;

use super::{Fingerprint, Plain, Site};
use crate::TreeInfo;

/// Takes the id of the `subtree` node that owns a field, the field's name, and its value.
pub trait VisitField: FnMut(Option<u32>, &'static str, FieldValue<'_>) {}

impl<F: FnMut(Option<u32>, &'static str, FieldValue<'_>)> VisitField for F {}

#[derive(Clone, Copy)]
pub struct FieldValue<'a> {
    pub(crate) shown: Option<&'a dyn Debug>,
    pub(crate) fingerprint: Option<u32>,
}

pub struct Fields<'a, V: ?Sized> {
    site: Site,
    owner: Option<u32>,
    visit: &'a mut V,
}

impl<'a, V: VisitField + ?Sized> Fields<'a, V> {
    #[inline]
    pub(crate) fn new(root: &'static TreeInfo, visit: &'a mut V) -> Self {
        Self { site: Site::root(root), owner: None, visit }
    }

    #[inline]
    pub fn field(
        &mut self,
        name: &'static str,
        shown: Option<&dyn Debug>,
        fingerprint: Option<u32>,
    ) {
        (self.visit)(self.owner, name, FieldValue { shown, fingerprint });
    }

    #[inline]
    pub fn of_subtree(&mut self, node: u16) -> Fields<'_, V> {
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

impl<T: Plain> Peek<'_, T> {
    #[inline]
    pub fn __fingerprint(self) -> Option<u32> {
        Some(Fingerprint::of(self.0))
    }
}

/// Method lookup falls back on this where the value is not `Debug`, or not [`Plain`].
pub trait PeekOpaque: Sized {
    fn __fingerprint(self) -> Option<u32> {
        None
    }

    fn __debug(self) -> Option<&'static dyn Debug> {
        None
    }
}

impl<T> PeekOpaque for Peek<'_, T> {}
