//! Frames, logs and timelines, from an agent's index.

use std::collections::BTreeMap;

use serde::Serialize;

use super::agent::{Agent, Gap};
use super::lines;
use super::state::{Mark, State};
use super::tick::{Counts, Event, Outcome, Tick};

/// Which side of a gap to take.
#[derive(Clone, Copy)]
pub enum Direction {
    Forward,
    Back,
}

#[derive(Serialize)]
pub struct Frame<'a> {
    tick: u64,
    outcome: Outcome,
    missed: u64,
    before: String,
    causes: BTreeMap<usize, Option<u32>>,
    events: Vec<Event<'a>>,
    values: Vec<Value>,
}

#[derive(Serialize)]
struct Value {
    text: Box<str>,
    changed: bool,
}

#[derive(Serialize)]
pub struct Log<'a> {
    lines: Vec<Line<'a>>,
}

#[derive(Serialize)]
struct Line<'a> {
    tick: u64,
    #[serde(flatten)]
    event: Event<'a>,
}

#[derive(Serialize)]
pub struct Timeline {
    first: u64,
    last: u64,
    changes: Vec<u64>,
    halts: Vec<u64>,
    logs: Vec<u64>,
    errors: Vec<u64>,
    gaps: Vec<Gap>,
}

/// The value of a field that was not read, as in a tick that panicked.
const UNKNOWN: &str = "…";

/// With more gaps than this, a timeline joins those that are too close to draw apart.
const MAX_GAPS: u64 = 2000;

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
        let mut pages = self.pages.range(..self.pages_through(number)).enumerate().rev();
        let (start, mut state) =
            pages.find_map(|(at, page)| Some((at, page.keyframe.as_deref()?.clone())))?;
        for tick in self.pages.range(start..).flat_map(|page| page.ticks(&self.tree)) {
            if tick.number == number {
                return Some(self.describe(&tick, state));
            }
            state.apply(&tick, &self.tree);
        }
        None
    }

    fn describe<'a>(&self, tick: &Tick<'a>, mut state: State) -> Frame<'a> {
        state.catch_up(tick, &self.tree);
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
                Event::Value { field, text } => {
                    // A tick may also give fields that have not changed.
                    let old = state.values[field as usize].as_deref();
                    let changed =
                        old.is_some_and(|old| old != text && ![old, text].contains(&UNKNOWN));
                    values[field as usize] = Value { text: text.into(), changed };
                }
                _ => events.push(event),
            }
        }
        let gap = tick.number.checked_sub(1).and_then(|previous| self.gap_at(previous));
        let missed = gap.map_or(0, |[start, end]| end - start + 1);
        Frame { tick: tick.number, outcome: tick.outcome, missed, before, causes, events, values }
    }

    /// The last `limit` lines at or before the tick `until`.
    pub fn log(&self, until: u64, limit: usize) -> Log<'_> {
        let mut lines = Vec::new();
        let mut lines_after = self.counts.lines();
        for page in self.pages.range(..self.pages_through(until)).rev() {
            if lines.len() >= limit || lines_after == 0 {
                break;
            }
            if std::mem::replace(&mut lines_after, page.before.lines()) == page.before.lines() {
                continue;
            }
            let start = lines.len();
            for tick in page.ticks(&self.tree).take_while(|tick| tick.number <= until) {
                let events = lines::of_tick(&tick, &self.tree).into_iter();
                lines.extend(events.map(|event| Line { tick: tick.number, event }));
            }
            lines[start..].reverse();
        }
        lines.truncate(limit);
        lines.reverse();
        Log { lines }
    }

    /// Counts events in at most `buckets` equal spans, or gives `None` if there are no ticks.
    pub fn timeline(&self, buckets: u64) -> Option<Timeline> {
        let (first, last) = self.range()?;
        let span = u128::from(last - first) + 1;
        let buckets = span.min(buckets.into());
        let starts = (0..buckets).map(|bucket| first + (bucket * span / buckets) as u64);
        let edges: Vec<_> =
            starts.map(|start| self.counts_before(start)).chain([self.counts]).collect();
        let column = |count: fn(&Counts) -> u64| {
            edges.windows(2).map(|pair| count(&pair[1]) - count(&pair[0])).collect()
        };
        Some(Timeline {
            first,
            last,
            changes: column(|counts| counts.changes),
            halts: column(|counts| counts.halts),
            logs: column(|counts| counts.logs),
            errors: column(|counts| counts.errors),
            gaps: self.drawable_gaps(last - first),
        })
    }

    fn drawable_gaps(&self, span: u64) -> Vec<Gap> {
        let too_close = if self.gaps.len() as u64 > MAX_GAPS { span / MAX_GAPS } else { 0 };
        let mut gaps: Vec<Gap> = Vec::new();
        for &[start, end] in &self.gaps {
            match gaps.last_mut() {
                Some(previous) if start - previous[0] <= too_close => previous[1] = end,
                _ => gaps.push([start, end]),
            }
        }
        gaps
    }

    fn counts_before(&self, number: u64) -> Counts {
        let page = &self.pages[self.pages_through(number) - 1];
        // Such a page may be one huge tick, which need not be read.
        if page.first == number {
            return page.before;
        }
        let ticks = page.ticks(&self.tree).take_while(|tick| tick.number < number);
        ticks.fold(page.before, |counts, tick| counts.plus(tick.counts))
    }

    /// How many pages start at or before a tick.
    fn pages_through(&self, number: u64) -> usize {
        self.pages.partition_point(|page| page.first <= number)
    }

    fn gap_at(&self, number: u64) -> Option<Gap> {
        let gap = self.gaps.get(self.gaps.partition_point(|&[_, end]| end < number))?;
        (gap[0] <= number).then_some(*gap)
    }
}
