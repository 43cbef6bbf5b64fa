//! One tick of an agent, with the state before it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::agent::{Agent, Gap};
use super::state::{Mark, State};
use super::tick::{Event, Outcome, Tick};

/// Which side of a gap to take.
#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Back,
}

#[derive(Serialize)]
pub struct Frame<'a> {
    pub tick: u64,
    outcome: Outcome,
    missed: u64,
    before: String,
    causes: BTreeMap<usize, Option<u32>>,
    events: Vec<Event<'a>>,
    values: Vec<Value>,
    #[serde(skip)]
    pub has_blind_spot: bool,
}

#[derive(Serialize)]
struct Value {
    text: Box<str>,
    changed: bool,
}

impl Agent {
    /// The recorded tick nearest to `wanted`, or `None` if there are no ticks.
    pub fn frame(&self, wanted: u64, direction: Direction) -> Option<Frame<'_>> {
        let (first, last) = self.range()?;
        let wanted = wanted.clamp(first, last);
        let number = match (self.gap_at(wanted), direction) {
            (None, _) => wanted,
            (Some([_, end]), Direction::Forward) => end + 1,
            (Some([start, _]), Direction::Back) => start - 1,
        };
        let (mut state, ticks) = self.replay(self.stretch_of(number))?;
        for tick in ticks {
            if tick.number == number {
                return Some(self.describe(&tick, state));
            }
            state.apply(&tick, &self.tree, None);
        }
        None
    }

    fn describe<'a>(&self, tick: &Tick<'a>, mut state: State) -> Frame<'a> {
        state.catch_up(tick, &self.tree, None);
        let waits = state.waits.iter().map(|(&node, &cause)| (node as usize, cause));
        let mut causes: BTreeMap<_, _> = waits.collect();
        let letters = state.marks.iter().enumerate().map(|(id, mark)| {
            let cause = match *mark {
                Mark::Ready => return '.',
                Mark::Running if causes.contains_key(&id) => return 'W',
                Mark::Running => return 'R',
                Mark::Paused => return 'P',
                Mark::Success => return 'S',
                Mark::Failure => return 'F',
                Mark::HaltedBy(cause) => Some(cause),
                Mark::HaltedWithTree => None,
            };
            causes.insert(id, cause);
            'H'
        });
        let before = letters.collect();

        let unchanged = |text: &Option<Box<str>>| Value {
            text: text.clone().unwrap_or_default(),
            changed: false,
        };
        let mut values: Vec<_> = state.values.iter().map(unchanged).collect();
        let mut events = Vec::new();
        for event in tick.events(&self.tree) {
            match event {
                Event::Running { .. } | Event::Paused { .. } => {}
                Event::Value { field, text, digest } => {
                    let changed = state.is_changed_by(field, text, digest);
                    values[field as usize] = Value { text: text.into(), changed };
                }
                _ => events.push(event),
            }
        }
        let gap = tick.number.checked_sub(1).and_then(|previous| self.gap_at(previous));
        let missed = gap.map_or(0, |[start, end]| end - start + 1);
        Frame {
            tick: tick.number,
            outcome: tick.outcome,
            missed,
            before,
            causes,
            events,
            values,
            has_blind_spot: state.has_blind_spot,
        }
    }

    fn gap_at(&self, number: u64) -> Option<Gap> {
        let gap = self.gaps.get(self.gaps.partition_point(|&[_, end]| end < number))?;
        (gap[0] <= number).then_some(*gap)
    }
}
