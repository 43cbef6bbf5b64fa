//! Which trees a reader has been told of, and their numbers.

use core::ptr;

use super::tick::ODD_MULTIPLIER;
use crate::TreeInfo;

/// Any more trees are declared again now and then. A small machine has few, and little memory.
const REMEMBERED: usize = if cfg!(feature = "std") || usize::BITS == 64 { 256 } else { 16 };

#[derive(Debug)]
pub struct DeclaredTrees {
    /// Filled from the front.
    known: [Option<(u64, &'static TreeInfo)>; REMEMBERED],
    count: u64,
}

impl DeclaredTrees {
    pub const fn new() -> Self {
        Self { known: [None; REMEMBERED], count: 0 }
    }

    pub fn forget(&mut self) {
        self.known.iter_mut().map_while(Option::take).for_each(drop);
    }

    pub fn number_of(&self, tree: &'static TreeInfo) -> Option<u64> {
        let mut known = self.known.iter().map_while(|entry| *entry);
        known.find(|(_, info)| ptr::eq(*info, tree)).map(|(number, _)| number)
    }

    /// Gives its number.
    pub fn add(&mut self, tree: &'static TreeInfo) -> u64 {
        let number = self.count;
        self.count += 1;
        let place = self.known.iter().position(Option::is_none).unwrap_or_else(|| scatter(number));
        self.known[place] = Some((number, tree));
        number
    }
}

/// A place that looks random. To replace the oldest would, for trees that come in turn, always
/// replace the one that is needed next.
fn scatter(number: u64) -> usize {
    let mixed = (number as u32).wrapping_mul(ODD_MULTIPLIER);
    ((mixed ^ (mixed >> 15)).wrapping_mul(ODD_MULTIPLIER) >> 16) as usize % REMEMBERED
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_tree_too_many_is_seldom_declared_again() {
        let mut known: [usize; REMEMBERED] = core::array::from_fn(|tree| tree);
        let mut misses = 0;
        for tree in (0..=REMEMBERED).cycle().take(20 * REMEMBERED) {
            if !known.contains(&tree) {
                known[scatter(REMEMBERED as u64 + misses)] = tree;
                misses += 1;
            }
        }
        assert!(misses < 100, "{misses}");
    }
}
