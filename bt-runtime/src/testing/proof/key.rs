//! Writes a state as bytes. Two states with the same bytes have the same futures.
//!
//! The bytes are all that its `Hash` writes, and no digest of that, so states never collide.

use core::hash::{Hash, Hasher};
use std::collections::HashMap;
use std::vec::Vec;

use crate::Micros;
use crate::engine::{Deadline, Relative};

pub struct Keys<W> {
    /// Numbers the worlds that `Eq` can compare: those with no event or cooldown.
    worlds: HashMap<W, u64>,
    key: Key,
}

#[derive(Default)]
pub struct Key {
    pub bytes: Vec<u8>,
    now: Micros,
    next: Option<Relative>,
    has_relative: bool,
    last_span: u64,
    firings: Vec<u64>,
    seen: Vec<u64>,
}

impl<W: Clone + Eq + Hash> Keys<W> {
    pub fn new() -> Self {
        Self { worlds: HashMap::new(), key: Key::default() }
    }

    pub fn of(&mut self, tree: &impl Hash, world: &W, now: Micros) -> &mut Key {
        let key = &mut self.key;
        (key.now, key.has_relative) = (now, false);
        key.bytes.clear();
        key.number(0);
        world.hash(key);
        if !key.has_relative {
            let next = self.worlds.len() as u64 + 1;
            let known = self.worlds.get(world).copied();
            key.bytes.clear();
            key.number(known.unwrap_or_else(|| *self.worlds.entry(world.clone()).or_insert(next)));
        }
        tree.hash(key);
        key.add_what_was_seen();
        key
    }
}

impl Key {
    /// Seven bits to a byte, since most numbers in a state are small.
    #[inline]
    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }

    fn relative(&mut self, kind: Relative, value: u64) {
        self.has_relative = true;
        match kind {
            Relative::Deadline => self.timer(value, 0),
            Relative::Beat => self.timer(value, self.last_span),
            Relative::Span => {
                self.last_span = value;
                self.number(value);
            }
            Relative::Firings => self.firings.push(value),
            Relative::Seen => self.seen.push(value),
        }
    }

    /// Once a timer has passed, only an `every` minds how long ago: it keeps its phase.
    fn timer(&mut self, deadline: u64, period: u64) {
        match Deadline(deadline).remaining(self.now) {
            None => self.number(0),
            Some(left @ 1..) => self.number(2 * left.unsigned_abs()),
            Some(late) => self.number(2 * late.unsigned_abs().checked_rem(period).unwrap_or(0) + 1),
        }
    }

    /// A node asks only whether its event's count is the one that it saw. Which event that is does
    /// not show, so each that has this count is listed.
    fn add_what_was_seen(&mut self) {
        let most = self.firings.iter().copied().max().unwrap_or(0);
        while let Some(seen) = self.seen.pop() {
            // No event in the state can have given a higher count, so it must be kept as it is.
            self.number(if seen > most { seen } else { 0 });
            for event in 0..self.firings.len() {
                if self.firings[event] == seen {
                    self.number(event as u64 + 1);
                }
            }
            self.number(0);
        }
        self.firings.clear();
    }
}

impl Hasher for Key {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.next = Relative::tagged_by(bytes);
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    fn write_u64(&mut self, value: u64) {
        match self.next.take() {
            Some(kind) => self.relative(kind, value),
            None => self.number(value),
        }
    }

    #[inline]
    fn write_u32(&mut self, value: u32) {
        self.number(value.into());
    }

    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.number(value as u64);
    }

    fn finish(&self) -> u64 {
        unreachable!("`Hash` only writes")
    }
}
