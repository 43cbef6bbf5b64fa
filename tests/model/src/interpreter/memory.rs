//! `round_robin` and `sequence(memory)`, which remember where to start.

use super::{Id, Interpreter};
use crate::run::Status::{self, Failure, Success};

impl Interpreter<'_> {
    /// To an alarm, a memory that ends the node's tick as it began has not changed.
    pub(super) fn remembering(&mut self, id: Id, tick: fn(&mut Self, Id) -> Status) -> Status {
        let (before, status) = (self.places[id].lasting.first, tick(self, id));
        self.stirring.is_restless |= self.places[id].lasting.first != before;
        status
    }

    pub(super) fn round_robin(&mut self, id: Id) -> Status {
        let children = self.children(id);
        while (self.run(id).count as usize) < children.len() {
            let child = self.running_child(id).unwrap_or(children[self.places[id].lasting.first]);
            self.places[id].lasting.first = (self.position(id, child) + 1) % children.len();
            match self.tick(child) {
                Failure => self.run(id).count += 1,
                status => return status,
            }
        }
        Failure
    }

    pub(super) fn sequence_memory(&mut self, id: Id) -> Status {
        let first = self.places[id].lasting.first;
        for (position, child) in self.children(id).into_iter().enumerate().skip(first) {
            self.places[id].lasting.first = position;
            match self.tick(child) {
                Success => {}
                status => return status,
            }
        }
        self.places[id].lasting.first = 0;
        Success
    }
}
