//! Counts of an agent's events in equal spans of time.

use serde::Serialize;

use super::agent::{Agent, Gap};
use super::tick::Counts;

/// With more gaps than this, a timeline joins those that are too close to draw apart.
const MAX_GAPS: u64 = 2000;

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

/// A span of ticks or moments, cut into equal parts of at least one each.
#[derive(Clone, Copy)]
pub(super) struct Buckets {
    first: u64,
    length: u128,
    count: u128,
}

impl Buckets {
    pub fn new([first, last]: [u64; 2], at_most: u64) -> Self {
        let length = u128::from(last - first) + 1;
        Self { first, length, count: length.min(at_most.into()) }
    }

    pub fn count(self) -> usize {
        self.count as usize
    }

    fn starts(self) -> impl Iterator<Item = u64> {
        (0..self.count).map(move |bucket| self.first + (bucket * self.length / self.count) as u64)
    }

    /// The bucket that holds a time within the span.
    pub fn holding(self, time: u64) -> usize {
        (((u128::from(time - self.first) + 1) * self.count - 1) / self.length) as usize
    }
}

impl Agent {
    /// Over its own ticks, or `None` if there are none.
    pub fn timeline(&self, buckets: u64) -> Option<Timeline> {
        let (first, last) = self.range()?;
        Some(self.sum_up([first, last], buckets, Some, self.gaps.iter().copied()))
    }

    /// Over a span of moments that holds all its ticks, or `None` if there are none.
    pub fn shared_timeline(&self, span: [u64; 2], buckets: u64) -> Option<Timeline> {
        self.range()?;
        let gaps = self.gaps.iter().map(|&[start, end]| {
            [
                self.moment_of(start),
                self.moment_of(end + 1).saturating_sub(1).max(self.moment_of(start)),
            ]
        });
        Some(self.sum_up(span, buckets, |moment| self.tick_at(moment), gaps))
    }

    fn sum_up(
        &self,
        [first, last]: [u64; 2],
        buckets: u64,
        tick_at: impl Fn(u64) -> Option<u64>,
        gaps: impl ExactSizeIterator<Item = Gap>,
    ) -> Timeline {
        let starts = Buckets::new([first, last], buckets).starts();
        let edges =
            starts.map(|start| self.counts_through(start.checked_sub(1).and_then(&tick_at)));
        let edges: Vec<_> = edges.chain([self.counts]).collect();
        let column = |count: fn(&Counts) -> u64| {
            edges.windows(2).map(|pair| count(&pair[1]) - count(&pair[0])).collect()
        };
        Timeline {
            first,
            last,
            changes: column(|counts| counts.changes),
            halts: column(|counts| counts.halts),
            logs: column(|counts| counts.logs),
            errors: column(|counts| counts.errors),
            gaps: drawable(gaps, last - first),
        }
    }

    /// Of the ticks up to this one, or with `None` of those that were dropped.
    pub(super) fn counts_through(&self, tick: Option<u64>) -> Counts {
        let after = tick.map_or(0, |tick| self.pages_through(tick));
        let next = self.pages.get(after);
        let (Some(number), Some(at)) = (tick, after.checked_sub(1)) else {
            return next.map_or(self.counts, |page| page.before);
        };
        // The page may be one huge tick, which need not be read.
        match next {
            Some(next) if next.first - 1 == number => return next.before,
            None if self.range().is_some_and(|(_, last)| last <= number) => return self.counts,
            _ => {}
        }
        let page = &self.pages[at];
        let ticks = page.ticks(&self.tree).take_while(|tick| tick.number <= number);
        ticks.fold(page.before, |counts, tick| counts.plus(tick.counts))
    }
}

fn drawable(all: impl ExactSizeIterator<Item = Gap>, span: u64) -> Vec<Gap> {
    let too_close = if all.len() as u64 > MAX_GAPS { span / MAX_GAPS } else { 0 };
    let mut gaps: Vec<Gap> = Vec::new();
    for [start, end] in all {
        match gaps.last_mut() {
            Some(previous) if start - previous[0] <= too_close => previous[1] = end,
            _ => gaps.push([start, end]),
        }
    }
    gaps
}
