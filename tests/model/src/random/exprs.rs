//! Random expressions and leaves.

use super::{Generator, Pace, Setting};
use crate::expr::{Attempt, Binding, Cue, Effect, Event, Fetch, Input, Lent, Test};
use crate::tree::{JOBS, Kind, Node};

impl Generator {
    pub(super) fn next_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    pub(super) fn binding(&mut self, ref_percent: usize) -> Binding {
        Binding { id: self.next_id(), by_ref: self.rng.percent(ref_percent) }
    }

    /// A cue with a script drawn from `letters`. Answers tend to repeat, as a world's do.
    pub(super) fn cue(&mut self, setting: &Setting, letters: &str) -> Cue {
        let mut script = String::new();
        for _ in 0..self.rng.between(3, 13) {
            let repeated = script.chars().last().filter(|_| self.rng.percent(25));
            script.push(repeated.unwrap_or_else(|| self.rng.pick(letters.as_bytes()).into()));
        }
        self.cue_with(setting, script)
    }

    pub(super) fn cue_with(&mut self, setting: &Setting, script: String) -> Cue {
        let shift = match self.rng.below(20) {
            0..7 if !setting.values.is_empty() => {
                Some(Input::Value(self.rng.pick(&setting.values)))
            }
            7..10 if setting.has_board => Some(Input::Board),
            10 if setting.has_clock => Some(Input::Now),
            11 if setting.has_board => Some(Input::Latest(Event::Board)),
            12 => Some(Input::Latest(Event::Alarm)),
            13..17 if setting.has_fault() => Some(Input::Fault),
            _ => None,
        };
        Cue { id: self.next_id(), script, shift }
    }

    pub(super) fn test(&mut self, setting: &Setting, letters: &str) -> Test {
        let fallible = self.rng.percent(20);
        let letters = if fallible { format!("{letters}E") } else { letters.into() };
        Test { cue: self.cue(setting, &letters), fallible, attempt: self.attempt(setting, 12) }
    }

    /// Now and then a digit under `?`, which mostly lets the rest of its expression be evaluated.
    fn attempt(&mut self, setting: &Setting, percent: usize) -> Option<Attempt> {
        self.rng.percent(percent).then(|| {
            let (fetch, letters) =
                self.rng.pick(&[(Fetch::Option, "23456789FF"), (Fetch::Result, "23456789EE")]);
            Attempt { cue: self.cue(setting, letters), fetch }
        })
    }

    pub(super) fn lent(&mut self, setting: &Setting) -> Lent {
        match self.rng.below(4) {
            0 if setting.has_board => Lent::ContextAndBoard,
            1 => Lent::Context,
            _ => Lent::Nothing,
        }
    }

    pub(super) fn event(&mut self, setting: &Setting) -> Event {
        match self.rng.below(4) {
            0 | 1 if setting.has_board => Event::Board,
            0 | 2 => Event::Alarm,
            _ => Event::Signal,
        }
    }

    pub(super) fn log(&mut self, setting: &Setting) -> Kind {
        Kind::Log(self.rng.percent(70).then(|| self.cue(setting, "0123456789")))
    }

    pub(super) fn task(&mut self, cue: Cue, setting: &Setting) -> Kind {
        Kind::Task { cue, lent: self.lent(setting), names_type: self.rng.percent(10) }
    }

    /// A `let`, whose value is added to the setting.
    pub(super) fn binder(&mut self, setting: &mut Setting, fetch: Fetch) -> Node {
        let letters = match fetch {
            Fetch::Plain => "0123456789",
            Fetch::Option => "123456FF",
            Fetch::Result => "123456EE",
        };
        let (cue, binding) = (self.cue(setting, letters), self.binding(30));
        setting.values.push(binding);
        Node::leaf(Kind::Let(binding, cue, fetch))
    }

    /// A `let` of an `await`, whose value is added to the setting.
    pub(super) fn awaited_binder(&mut self, setting: &mut Setting) -> Node {
        let binding = self.binding(0);
        let awaited = Node::leaf(self.awaiting(setting, "RRR1234E", Some(binding)));
        setting.values.push(binding);
        Node::new(Kind::LetAwait(binding), vec![awaited])
    }

    pub(super) fn awaiting(
        &mut self,
        setting: &Setting,
        letters: &str,
        kept: Option<Binding>,
    ) -> Kind {
        let (cue, request) =
            (Cue { shift: None, ..self.cue(setting, letters) }, self.number(setting));
        Kind::Await {
            job: self.rng.below(JOBS),
            cue,
            attempt: self.attempt(setting, 15),
            request,
            kept,
        }
    }

    pub(super) fn leaf(&mut self, setting: &Setting) -> Kind {
        let may_run = setting.may_run();
        match self.rng.below(38) {
            0..12 if may_run => {
                let letters = self.rng.pick(&["RRRSSF", "RRRRRRSF", "RSSF"]);
                let cue = self.cue(setting, letters);
                self.task(cue, setting)
            }
            12 | 34 | 35 if may_run && setting.has_clock => Kind::Wait(self.span(setting)),
            13 if may_run => Kind::WaitTicks(self.count(setting)),
            14 if may_run => Kind::WaitUntil(self.test(setting, "SFF")),
            15 if may_run => Kind::WaitFor(self.event(setting)),
            16..22 if self.may_add_slot(setting) => self.slot(setting),
            22..26 => Kind::Condition(self.test(setting, "SSF")),
            26..30 => self.action(setting),
            30 | 31 => Kind::Fired(self.event(setting)),
            32 => Kind::Changed(self.cue(setting, "012")),
            33 => self.log(setting),
            36 | 37 if may_run => self.awaiting(setting, "RRRRSSFE", None),
            _ => self.leaf(setting),
        }
    }

    pub(super) fn action(&mut self, setting: &Setting) -> Kind {
        let gives_value = setting.pace != Pace::InstantSubtree;
        let (effect, letters) = match self.rng.below(13) {
            0 if setting.may_run() => (Effect::Status, "SFRR"),
            1 if setting.may_run() => (Effect::FallibleStatus, "SFRRE"),
            2 if gives_value => (Effect::Bool, "SSF"),
            3 if gives_value => (Effect::FallibleBool, "SSFE"),
            4 if gives_value => (Effect::Return, "SSF"),
            5 if gives_value => (Effect::Unit, "S"),
            6 | 7 if setting.has_board => (Effect::Store, "0123456789"),
            8 | 9 if setting.has_board => (Effect::FireBoard, "123456789"),
            10 => (Effect::FireAlarm, "123456789"),
            11 | 12 if setting.has_fault() => (Effect::TakeFault, "S"),
            _ => return self.action(setting),
        };
        Kind::Action { attempt: self.attempt(setting, 30), cue: self.cue(setting, letters), effect }
    }
}
