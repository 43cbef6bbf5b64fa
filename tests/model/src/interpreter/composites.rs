//! Composites that run one child at a time.

use super::eval::digit;
use super::{Id, Interpreter};
use crate::expr::{Binding, Cue};
use crate::run::Status::{self, Failure, Running, Success};
use crate::tree::Kind;

impl Interpreter<'_> {
    pub(super) fn tick_parent(&mut self, id: Id) -> Status {
        match self.kind(id) {
            Kind::Sequence { .. } => self.in_order(id, Success),
            Kind::SequenceMemory => self.remembering(id, Self::sequence_memory),
            Kind::RoundRobin => self.remembering(id, Self::round_robin),
            Kind::Selector => self.in_order(id, Failure),
            Kind::ReactiveSequence => self.reactive(id, Success),
            Kind::ReactiveSelector => self.reactive(id, Failure),
            Kind::Priority => self.priority(id),
            Kind::PriorityResume => self.priority_resume(id),
            Kind::Try { on_end } => self.tick_try(id, *on_end),
            Kind::Parallel { success, failure, on_conflict } => {
                let children = self.children(id).len();
                let success = success.unwrap_or(children + 1 - failure.unwrap_or(1));
                self.parallel(id, success, failure.unwrap_or(children), *on_conflict)
            }
            Kind::Race { on_conflict } => self.parallel(id, 1, 1, *on_conflict),
            Kind::Control(cue, lent) => self.control(id, cue, *lent),
            Kind::If(test) => self.choose(id, |this| Some(usize::from(!this.test(id, test)))),
            Kind::Match(cue, binding) => {
                self.choose(id, |this| Some(this.arm_of(id, cue, *binding)))
            }
            Kind::Random { weights, fallback, no_repeat } => {
                self.random(id, weights, *fallback, *no_repeat)
            }
            Kind::Utility { scores, margin, fallback: false } => {
                self.utility(id, scores, margin.as_ref())
            }
            Kind::Utility { scores, margin, fallback: true } => {
                self.utility_with_fallback(id, scores, margin.as_ref())
            }
            Kind::All(item, cue) => self.quantify(id, *item, cue, Success),
            Kind::Any(item, cue) => self.quantify(id, *item, cue, Failure),
            Kind::For(item, cue) => self.for_each(id, *item, cue),
            _ => self.tick_decorator(id, self.places[id].children[0]),
        }
    }

    /// Ticks children from the running one, for as long as they give `go_on`.
    pub(super) fn in_order(&mut self, id: Id, go_on: Status) -> Status {
        self.in_order_from(id, self.running_child(id).unwrap_or(0), go_on)
    }

    pub(super) fn in_order_from(&mut self, id: Id, first: Id, go_on: Status) -> Status {
        let rest = self.children(id).into_iter().filter(|&child| child >= first);
        rest.map(|child| self.tick(child)).find(|&status| status != go_on).unwrap_or(go_on)
    }

    /// Resumes the running child, or starts the one that `pick` names. With none it fails.
    pub(super) fn choose(
        &mut self,
        id: Id,
        pick: impl FnOnce(&mut Self) -> Option<usize>,
    ) -> Status {
        let children = self.children(id);
        let child = self.running_child(id).or_else(|| children.get(pick(self)?).copied());
        child.map_or(Failure, |child| self.tick(child))
    }

    fn arm_of(&mut self, id: Id, cue: &Cue, binding: Binding) -> usize {
        match digit(self.read(id, cue)) {
            0 => 0,
            value @ 1..=5 => {
                self.bind(id, binding, value);
                1
            }
            _ => 2,
        }
    }

    fn quantify(&mut self, id: Id, item: Binding, cue: &Cue, go_on: Status) -> Status {
        for value in self.items(id, cue) {
            self.bind(id, item, value);
            let status = self.tick(self.places[id].children[0]);
            assert_ne!(status, Running, "the children of `all` and `any` finish at once");
            if status != go_on {
                return status;
            }
        }
        go_on
    }

    fn for_each(&mut self, id: Id, item: Binding, cue: &Cue) -> Status {
        if self.is_entering(id) && !self.fetch_item(id, item, cue) {
            return Success;
        }
        match self.tick(self.places[id].children[0]) {
            Success if self.fetch_item(id, item, cue) => Running,
            status => status,
        }
    }

    fn fetch_item(&mut self, id: Id, item: Binding, cue: &Cue) -> bool {
        let index = self.run(id).count as usize;
        self.run(id).count += 1;
        self.items(id, cue).nth(index).inspect(|&value| self.bind(id, item, value)).is_some()
    }

    pub(super) fn position(&self, id: Id, child: Id) -> usize {
        self.places[id].children.iter().position(|&other| other == child).expect("a child")
    }
}
