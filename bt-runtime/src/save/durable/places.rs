//! Carries what a node knows of its children over to their new places.

use alloc::vec;
use alloc::vec::Vec;

use super::bytes::Result;
use super::value::Value;

pub struct Places {
    /// For each saved child, its place now.
    pub now: Vec<Option<usize>>,
    /// How many children there are now.
    pub count: usize,
}

impl Places {
    pub fn of(&self, saved: usize) -> Option<usize> {
        *self.now.get(saved)?
    }

    /// For the child to start at. If that is gone, it is whichever follows the one before it. 0 stays,
    /// since it is also what a node starts with.
    pub fn to_start_at(&self, saved: usize) -> usize {
        let earlier = || self.now.iter().take(saved).rev().find_map(|place| *place);
        let place = self.of(saved).or_else(|| Some(earlier()? + 1));
        place.filter(|_| saved > 0).unwrap_or(0)
    }

    /// A bit for each child.
    pub fn marks(&self, saved: &[Value<'_>]) -> Result<Vec<u8>> {
        let mut marks = vec![0; self.count.div_ceil(8)];
        for (byte, places) in saved.iter().zip(self.now.chunks(8)) {
            let byte: u8 = byte.read()?;
            let marked = places.iter().enumerate().filter(|(bit, _)| byte >> bit & 1 == 1);
            marked.filter_map(|(_, place)| *place).for_each(|it| marks[it / 8] |= 1 << (it % 8));
        }
        Ok(marks)
    }
}
