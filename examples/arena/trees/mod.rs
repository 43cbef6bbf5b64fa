//! How the fighters and their captains behave.

mod archetypes;
mod boss;
mod captain;
mod creature;
mod running;

pub use archetypes::{Brawler, Gunner};
pub use boss::Boss;
pub use captain::Captain;

use crate::body::Body;
use crate::field::Field;
use crate::squad::Squad;

/// Any fighter's tree. Unlike a `Box<dyn Task>`, an enum can be cloned and compared.
#[derive(Clone, Debug, PartialEq)]
pub enum Mind {
    Gunner(Gunner),
    Brawler(Brawler),
    Boss(Boss),
}

impl Mind {
    pub fn tick(&mut self, me: &mut Body, squads: &mut [Squad], field: &Field) {
        match self {
            Self::Gunner(tree) => tree.tick(me, &mut squads[me.team], field),
            Self::Brawler(tree) => tree.tick(me, &mut squads[me.team], field),
            Self::Boss(tree) => tree.tick(me, field),
        };
    }

    pub fn halt(&mut self, me: &mut Body, squads: &mut [Squad], field: &Field) {
        match self {
            Self::Gunner(tree) => tree.halt(me, &mut squads[me.team], field),
            Self::Brawler(tree) => tree.halt(me, &mut squads[me.team], field),
            Self::Boss(tree) => tree.halt(me, field),
        }
    }
}
