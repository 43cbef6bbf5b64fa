extern crate std;

use std::vec::Vec;

use super::*;

/// Xorshift.
struct Random(u64);

impl Random {
    fn new(seed: u64) -> Self {
        Self((seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    fn below(&mut self, limit: u64) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0 % limit
    }

    /// A time of any magnitude up to that many bits, often next to a power of two.
    fn time(&mut self, bits: u64) -> Micros {
        let largest = u64::MAX >> (63 - self.below(bits));
        Micros(if self.below(4) == 0 { largest ^ self.below(2) } else { self.below(largest) })
    }
}

/// Ticks an agent that asks for `sleep`, and says whether it was due.
fn visit(due: &mut Due, now: Micros, sleep: Option<Micros>) -> bool {
    let status = due.tick(now, Alarm::new(Micros(1)), |alarm| {
        sleep.into_iter().for_each(|time| alarm.wake_after(time));
        Status::Running
    });
    status.is_some()
}

/// The model keeps each deadline exactly.
#[test]
fn an_agent_is_never_late_and_is_early_only_by_the_stated_share() {
    let (mut on_time, mut early, mut skipped) = (0, 0, 0);
    for seed in 0..2_000 {
        let mut random = Random::new(seed);
        let (mut now, bits) = (random.time(64), 1 + random.below(62));
        let (mut due, mut deadline) = (Due::default(), Micros(0));
        for _ in 0..200 {
            now = match random.below(8) {
                0 if deadline.0 < u64::MAX => now.max(deadline),
                1 if deadline.0 < u64::MAX => now.max(deadline - random.time(20)),
                _ => now + random.time(bits),
            };
            if random.below(16) == 0 {
                due.wake();
                deadline = Micros(0);
            }
            let sleep = (random.below(16) > 0).then(|| random.time(bits) + Micros(1));
            if !visit(&mut due, now, sleep) {
                assert!(now < deadline, "seed {seed}: {deadline:?} was missed at {now:?}");
                skipped += 1;
                continue;
            }
            let is_close = (deadline - now).0 <= now.0 >> 27;
            assert!(is_close || now >= END, "seed {seed}: {now:?} is too early for {deadline:?}");
            *if now < deadline { &mut early } else { &mut on_time } += 1;
            deadline = now + sleep.unwrap_or(Micros(u64::MAX));
        }
    }
    assert!(on_time.min(early).min(skipped) > 10_000, "{on_time} {early} {skipped}");
}

/// After some 9,000 years, every agent is always due.
const END: Micros = Micros((1 << 58) - (1 << 30));

#[test]
fn the_search_finds_what_a_visit_to_each_agent_does() {
    let lengths = [0, 1, 31, 32, 33, 2_047, 2_048, 2_049, 4_096, 7_000];
    for (seed, length) in (0..300).zip(lengths.into_iter().cycle()) {
        let mut random = Random::new(seed);
        let (start, gap) = (random.time(50), Micros(1 << 30));
        let one_in = [1, 2, 60, 3_000][random.below(4) as usize];
        let mut dues = std::vec![Due::default(); length];
        for due in &mut dues {
            let sleep = if random.below(one_in) == 0 { gap } else { gap + random.time(40) + gap };
            visit(due, start, Some(sleep));
        }
        let (now, mut model) = (start + gap, dues.clone());
        let expected: Vec<_> = (0..length).filter(|&i| visit(&mut model[i], now, None)).collect();
        let mut found = Vec::new();
        for (index, due) in Due::among(&mut dues, now) {
            visit(due, now, None);
            found.push(index);
        }
        assert_eq!(found, expected, "seed {seed}");
        assert_eq!(dues, model, "seed {seed}");
    }
}

/// What a call gives, and how many ticks it makes, if each of these asks for zero.
fn ticks_asking_for_zero(due: &mut Due, statuses: &[Status]) -> (Option<Status>, usize) {
    use crate::alarm::needs::{EXPIRED, PASS};

    let mut ticks = 0;
    let status = due.tick(Micros(5), Alarm::new(Micros(1)), |alarm| {
        ticks += 1;
        let Some(&status) = statuses.get(ticks - 1) else { return Status::Running };
        alarm.current().add(PASS | EXPIRED);
        status
    });
    (status, ticks)
}

#[test]
fn zero_is_followed_at_once_unless_a_result_would_be_lost() {
    use Status::{Failure, Running};

    let mut due = Due::default();
    assert_eq!(ticks_asking_for_zero(&mut due, &[Running, Failure]), (Some(Failure), 2));
    assert_eq!(ticks_asking_for_zero(&mut due, &[Running, Running]), (Some(Running), 3));
    assert_eq!(ticks_asking_for_zero(&mut due, &[Running]), (None, 0));
}

#[test]
fn the_tick_gets_the_period_and_the_waker() {
    let mut due = Due::default();
    let alarm = Alarm::new(Micros(10)).with_waker(core::task::Waker::noop());
    let ticked = [0, 9, 10].map(|now| {
        due.tick(Micros(now), alarm.clone(), |alarm| {
            alarm.poll();
            alarm.waker().is_some().into()
        })
    });
    assert_eq!(ticked, [Some(Status::Success), None, Some(Status::Success)]);
}
