//! Counts through the ways in which one step can go, as an odometer does. A step's later choices
//! may depend on its earlier ones, so they are found by running it.

use std::vec::Vec;

#[derive(Default)]
pub struct Choices {
    picks: Vec<Pick>,
    made: usize,
}

struct Pick {
    index: u32,
    is_last: bool,
}

impl Choices {
    /// The next step takes these options, and after them the first of each.
    pub fn set(&mut self, indices: &[u32]) {
        self.picks.clear();
        self.picks.extend(indices.iter().map(|&index| Pick { index, is_last: true }));
        self.made = 0;
    }

    pub fn take<C>(&mut self, mut options: impl Iterator<Item = C>) -> Option<C> {
        if self.made == self.picks.len() {
            self.picks.push(Pick { index: 0, is_last: true });
        }
        let pick = &mut self.picks[self.made];
        self.made += 1;
        let option = options.nth(pick.index as usize);
        pick.is_last = options.next().is_none();
        option
    }

    /// The options that the last step took.
    pub fn taken(&self) -> impl Iterator<Item = u32> {
        self.picks[..self.made].iter().map(|pick| pick.index)
    }

    /// Turns to the next way, if there is one.
    pub fn advance(&mut self) -> bool {
        let open = self.picks[..self.made].iter().rposition(|pick| !pick.is_last);
        let Some(open) = open else { return false };
        self.picks.truncate(open + 1);
        self.picks[open].index += 1;
        self.made = 0;
        true
    }
}
