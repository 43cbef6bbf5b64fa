//! Random numbers, counts and durations.

use super::{Generator, Setting};
use crate::expr::{Number, Range, Shared, Span, Suffix, TimeType};
use crate::tree::{COOLDOWNS, Kind};

impl Generator {
    pub(super) fn number(&mut self, setting: &Setting) -> Number {
        if self.rng.percent(50) {
            Number::Literal(self.rng.pick(&[0, 0, 1, 1, 2, 2, 3, 4]))
        } else {
            Number::Scripted(self.cue(setting, "001223"))
        }
    }

    /// A number, or a range of them.
    pub(super) fn count(&mut self, setting: &Setting) -> Number {
        if !(setting.has_random && self.rng.percent(35)) {
            return self.number(setting);
        }
        let ends = [(); 2].map(|()| self.number(setting));
        let literal = |end: &Number| match end {
            Number::Literal(value) => Some(u64::from(*value)),
            _ => None,
        };
        Number::Range(self.range(ends, literal))
    }

    pub(super) fn span(&mut self, setting: &Setting) -> Span {
        self.span_or_range(setting, true)
    }

    /// The span of an `every`, whose range must not reach down to zero.
    pub(super) fn period(&mut self, setting: &Setting) -> Span {
        self.span_or_range(setting, false)
    }

    fn span_or_range(&mut self, setting: &Setting, may_draw_zero: bool) -> Span {
        let time_type = self.time_type();
        if !(setting.has_random && self.rng.percent(if may_draw_zero { 25 } else { 50 })) {
            return self.exact_span(setting, time_type, true);
        }
        let ends = [(); 2].map(|()| self.exact_span(setting, time_type, may_draw_zero));
        let literal = |end: &Span| match end {
            Span::Literal { millis, .. } => Some(*millis),
            _ => None,
        };
        Span::Range(self.range(ends, literal))
    }

    fn exact_span(&mut self, setting: &Setting, time_type: TimeType, may_be_zero: bool) -> Span {
        let least = usize::from(!may_be_zero);
        let millis = self.rng.pick(&[0, 50, 100, 150, 200, 250, 300, 400, 700, 1000][least..]);
        match self.rng.below(10) {
            0..3 => Span::Literal { millis, suffix: Suffix::Millis },
            3 => Span::Literal { millis, suffix: Suffix::Micros },
            4 => Span::Literal { millis, suffix: Suffix::Seconds },
            // Multiples of 150 ms are short decimals in minutes.
            5 => Span::Literal { millis: millis.next_multiple_of(150), suffix: Suffix::Minutes },
            _ => Span::Scripted(self.cue(setting, &"01234569"[least..]), time_type),
        }
    }

    /// It may be empty, unless both ends are literals.
    fn range<T>(&mut self, mut ends: [T; 2], literal: fn(&T) -> Option<u64>) -> Box<Range<T>> {
        let mut is_inclusive = self.rng.percent(50);
        if let [Some(start), Some(end)] = ends.each_ref().map(literal) {
            is_inclusive |= start == end;
            ends.sort_by_key(literal);
        }
        let [start, end] = ends;
        Box::new(Range { start, end, is_inclusive })
    }

    pub(super) fn time_type(&mut self) -> TimeType {
        self.rng.pick(&[TimeType::Duration, TimeType::Micros])
    }

    pub(super) fn cooldown(&mut self, setting: &Setting, after_success_percent: usize) -> Kind {
        let shared = match self.rng.below(10) {
            0 | 1 => Some(Shared::Context(self.rng.below(COOLDOWNS))),
            2 | 3 if setting.has_board => Some(Shared::Board),
            _ => None,
        };
        let after_success = self.rng.percent(after_success_percent);
        Kind::Cooldown { span: self.span(setting), after_success, shared }
    }
}
