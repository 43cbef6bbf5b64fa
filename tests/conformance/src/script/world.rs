//! The context, which answers each call from its script and records it.

use core::borrow::Borrow;
use core::ops::Range;
use core::time::Duration;

use bt_runtime::cooldown::Cooldown;
use bt_runtime::{Ending, Event, Micros, Signal, Status};

use super::{Call, Cue, Deed, Journal};

#[derive(Default)]
pub struct World<J> {
    /// The number of the current tick, or between ticks of the next one.
    pub tick: u32,
    /// Replaces the scripted clocks.
    pub steady_micros: Option<u64>,
    /// Each job's request, while it is busy.
    pub jobs: [Option<u32>; 3],
    pub cooldowns: [Cooldown; 2],
    pub alarm: Event<u32>,
    pub signal: Signal,
    pub journal: J,
}

/// The error that `E` scripts, with its cue's id.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Fault(pub u32);

/// A wider error, to which a [`Fault`] has to be converted.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub struct Trouble(Fault);

impl From<Fault> for Trouble {
    fn from(fault: Fault) -> Self {
        Trouble(fault)
    }
}

impl Borrow<Fault> for Trouble {
    fn borrow(&self) -> &Fault {
        &self.0
    }
}

pub enum Order {
    Hold,
    Go(u32),
    Flee,
}

pub fn millis(time: impl Into<Micros>) -> u32 {
    (time.into().0 / 1000) as u32
}

pub fn latest(event: &Event<u32>) -> u32 {
    event.latest().copied().unwrap_or(0)
}

pub fn fault_id(place: &Option<impl Borrow<Fault>>) -> u32 {
    place.as_ref().map_or(0, |error| error.borrow().0)
}

pub(super) fn status(letter: char) -> Status {
    match letter {
        'S' => Status::Success,
        'F' => Status::Failure,
        'R' => Status::Running,
        _ => panic!("`{letter}` is not a status"),
    }
}

pub(super) fn digit(letter: char) -> u32 {
    letter.to_digit(10).expect("a digit")
}

impl<J: Journal> World<J> {
    pub(super) fn record(&mut self, cue: Cue, deed: Deed) {
        self.journal.record(Call { id: cue.id, shift: cue.shift, deed });
    }

    pub(super) fn answer(&mut self, cue: Cue, deed: fn(char) -> Deed) -> char {
        let answer = cue.letter(self.tick);
        self.record(cue, deed(answer));
        answer
    }

    pub(super) fn try_answer(&mut self, cue: Cue, deed: fn(char) -> Deed) -> Result<char, Fault> {
        match self.answer(cue, deed) {
            'E' => Err(Fault(cue.id)),
            answer => Ok(answer),
        }
    }

    pub fn clock_micros(&mut self, cue: Cue) -> Micros {
        self.record(cue, Deed::Source);
        let jitter = digit(cue.letter(self.tick));
        let scripted = u64::from(self.tick * 100 + jitter * 50) * 1000;
        Micros(u64::from(cue.id) * 10_000_000 + self.steady_micros.unwrap_or(scripted))
    }

    pub fn clock_duration(&mut self, cue: Cue) -> Duration {
        Duration::from_micros(self.clock_micros(cue).0)
    }

    pub fn seed(&mut self, id: u32) -> u32 {
        self.journal.record(Call { id, shift: None, deed: Deed::Source });
        self.tick * 7919 + id
    }

    pub fn check(&mut self, cue: Cue) -> bool {
        self.answer(cue, Deed::Check) == 'S'
    }

    pub fn try_check(&mut self, cue: Cue) -> Result<bool, Fault> {
        Ok(self.try_answer(cue, Deed::Check)? == 'S')
    }

    pub fn finish(&mut self, cue: Cue) {
        self.record(cue, Deed::Finally(None));
    }

    pub fn finish_with(&mut self, cue: Cue, ending: Ending) {
        self.record(cue, Deed::Finally(Some(ending)));
    }

    pub fn act(&mut self, cue: Cue) -> Status {
        status(self.answer(cue, Deed::Act))
    }

    pub fn try_act(&mut self, cue: Cue) -> Result<Status, Fault> {
        self.try_answer(cue, Deed::Act).map(status)
    }

    pub fn act_bool(&mut self, cue: Cue) -> bool {
        self.answer(cue, Deed::Act) == 'S'
    }

    pub fn try_act_bool(&mut self, cue: Cue) -> Result<bool, Fault> {
        Ok(self.try_answer(cue, Deed::Act)? == 'S')
    }

    pub fn act_unit(&mut self, cue: Cue) {
        self.answer(cue, Deed::Act);
    }

    pub fn act_digit(&mut self, cue: Cue) -> u32 {
        digit(self.answer(cue, Deed::Act))
    }

    pub fn number(&mut self, cue: Cue) -> u32 {
        digit(self.answer(cue, Deed::Read))
    }

    pub fn maybe_number(&mut self, cue: Cue) -> Option<u32> {
        self.answer(cue, Deed::Read).to_digit(10)
    }

    pub fn try_number(&mut self, cue: Cue) -> Result<u32, Fault> {
        self.try_answer(cue, Deed::Read).map(digit)
    }

    pub fn score(&mut self, cue: Cue) -> f32 {
        self.maybe_number(cue).map_or(f32::NAN, |score| score as f32)
    }

    pub fn micros(&mut self, cue: Cue) -> Micros {
        Micros(50_000 * u64::from(self.number(cue)))
    }

    pub fn duration(&mut self, cue: Cue) -> Duration {
        Duration::from_micros(self.micros(cue).0)
    }

    pub fn items(&mut self, cue: Cue) -> Range<u32> {
        self.tick..self.tick + self.number(cue)
    }

    pub fn order(&mut self, cue: Cue) -> Order {
        match self.number(cue) {
            0 => Order::Hold,
            distance @ 1..=5 => Order::Go(distance),
            _ => Order::Flee,
        }
    }
}
