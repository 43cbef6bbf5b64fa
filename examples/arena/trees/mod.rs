//! How the fighters and their captains behave.

mod archetypes;
mod boss;
mod captain;
mod creature;
mod patched_boss;
mod running;

use bt_runtime::Task;
use serde::{Deserialize, Serialize};

pub use archetypes::{Brawler, Gunner};
pub use boss::Boss;
pub use captain::Captain;
pub use patched_boss::PatchedBoss;

use crate::body::Body;
use crate::field::Field;
use crate::squad::Squad;

/// Either version of the boss.
pub trait BossTree: for<'a> Task<(&'a mut Body, &'a Field)> {}

impl BossTree for Boss {}
impl BossTree for PatchedBoss {}

/// Any fighter's tree. Unlike a `Box<dyn DynTree>`, an enum can be cloned, compared and saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mind<B = Boss> {
    Gunner(Gunner),
    Brawler(Brawler),
    Boss(B),
}

impl<B: BossTree> Mind<B> {
    pub fn tick(&mut self, me: &mut Body, squads: &mut [Squad], field: &Field) {
        match self {
            Self::Gunner(tree) => tree.tick(me, &mut squads[me.team], field),
            Self::Brawler(tree) => tree.tick(me, &mut squads[me.team], field),
            Self::Boss(tree) => tree.tick((me, field)),
        };
    }

    pub fn halt(&mut self, me: &mut Body, squads: &mut [Squad], field: &Field) {
        match self {
            Self::Gunner(tree) => tree.halt(me, &mut squads[me.team], field),
            Self::Brawler(tree) => tree.halt(me, &mut squads[me.team], field),
            Self::Boss(tree) => tree.halt((me, field)),
        }
    }
}
