//! Fighters of one team against foes who stand still and do nothing.

use crate::body::{Blow, Body, Deed, FULL_HEALTH, Id};
use crate::field::{Field, Sighting};
use crate::game::{Fighter, TICK};
use crate::point::Point;
use crate::squad::Squad;
use crate::trees::Mind;

pub const FOE: Id = 100;

pub struct Drill {
    pub fighters: Vec<Fighter>,
    pub squad: [Squad; 1],
    pub field: Field,
    /// The tick, the doer and the deed.
    log: Vec<(u32, Id, Deed)>,
}

impl Drill {
    pub fn new(minds: impl IntoIterator<Item = Mind>, at: Point, foes: &[Point]) -> Self {
        let fighter = |(id, mind)| Fighter { mind, body: Body::new(id, 0, at) };
        let foe = |(id, &at)| Sighting { id, team: 1, at, health: FULL_HEALTH };
        Self {
            fighters: minds.into_iter().enumerate().map(fighter).collect(),
            squad: Default::default(),
            field: Field { living: (FOE..).zip(foes).map(foe).collect(), ..Field::default() },
            log: Vec::new(),
        }
    }

    pub fn me(&mut self) -> &mut Body {
        &mut self.fighters[0].body
    }

    pub fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            for Fighter { mind, body } in &mut self.fighters {
                mind.tick(body, &mut self.squad, &self.field);
                self.log.extend(body.deeds.drain(..).map(|deed| (self.field.seed, body.id, deed)));
            }
            self.field.time += TICK;
            // It counts the ticks too.
            self.field.seed += 1;
        }
        self
    }

    /// The ticks in which anyone did such a deed.
    pub fn when(&self, wanted: Deed) -> Vec<u32> {
        self.log.iter().filter(|entry| entry.2 == wanted).map(|entry| entry.0).collect()
    }

    pub fn when_struck(&self, blow: Blow) -> Vec<u32> {
        self.when(Deed::Strikes(blow, FOE))
    }

    pub fn deeds(&self) -> impl Iterator<Item = Deed> {
        self.log.iter().map(|entry| entry.2)
    }
}

pub fn gaps(ticks: &[u32]) -> Vec<u32> {
    ticks.windows(2).map(|pair| pair[1] - pair[0]).collect()
}
