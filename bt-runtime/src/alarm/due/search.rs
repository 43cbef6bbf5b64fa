//! Finds the agents that are due, a block at a time.
//!
//! Which are due is as good as random, so a branch on each would often be mispredicted. A block is
//! therefore turned into bits without branching, and the bits are then counted off.

use core::hint::black_box;
use core::slice::IterMut;

use super::Due;

const GROUP: usize = u32::BITS as usize;
const GROUPS: usize = u64::BITS as usize;
const BLOCK: usize = GROUP * GROUPS;

/// The bit of each agent of a group.
const MASKS: [u32; GROUP] = {
    let (mut masks, mut index) = ([0; GROUP], 0);
    while index < GROUP {
        masks[index] = 1 << index;
        index += 1;
    }
    masks
};

pub struct Search<'a> {
    now: Due,
    /// The agents that have been neither given out nor passed over, and the index of the first.
    rest: IterMut<'a, Due>,
    next: usize,
    /// The indices that `groups` covers.
    block_start: usize,
    block_end: usize,
    /// A bit for each agent of the block that is still to be given out.
    groups: [u32; GROUPS],
    /// A bit for each of `groups` that is not zero.
    occupied: u64,
}

impl<'a> Search<'a> {
    #[inline]
    pub fn new(dues: &'a mut [Due], now: Due) -> Self {
        let rest = dues.iter_mut();
        Self { now, rest, next: 0, block_start: 0, block_end: 0, groups: [0; GROUPS], occupied: 0 }
    }

    /// Moves on to the next block, if there is one.
    #[inline]
    fn scan_block(&mut self) -> Option<()> {
        let unscanned = self.rest.as_slice().get(self.block_end - self.next..)?;
        let block = unscanned.chunks(BLOCK).next()?;
        (self.block_start, self.block_end) = (self.block_end, self.block_end + block.len());
        self.occupied = mark_block(block, self.now, &mut self.groups);
        Some(())
    }
}

impl<'a> Iterator for Search<'a> {
    type Item = (usize, &'a mut Due);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        while self.occupied == 0 {
            self.scan_block()?;
        }
        let group = self.occupied.trailing_zeros() as usize;
        let bits = self.groups.get_mut(group)?;
        let index = self.block_start + group * GROUP + bits.trailing_zeros() as usize;
        *bits &= bits.wrapping_sub(1);
        self.occupied &= self.occupied - u64::from(*bits == 0);
        let due = self.rest.nth(index - self.next)?;
        self.next = index + 1;
        Some((index, due))
    }
}

/// Sets a bit in `groups` for each agent that is due, and gives one for each group that has any.
#[inline]
fn mark_block(block: &[Due], now: Due, groups: &mut [u32; GROUPS]) -> u64 {
    // If the optimiser can see these, it handles the lowest apart, and vectorises the rest badly.
    let masks = *black_box(&MASKS);
    let mark = |group: &[Due]| {
        let marks =
            group.iter().zip(masks).map(|(due, mask)| if due.0 <= now.0 { mask } else { 0 });
        marks.fold(0, |bits, mark| bits | mark)
    };
    let whole = block.chunks_exact(GROUP);
    let mut occupied = 0;
    if let Some(bits) = groups.get_mut(whole.len()) {
        *bits = mark(whole.remainder());
        occupied = u64::from(*bits != 0) << whole.len();
    }
    for (index, (bits, group)) in groups.iter_mut().zip(whole).enumerate() {
        *bits = mark(group);
        occupied |= u64::from(*bits != 0) << index;
    }
    occupied
}
