//! The rules of one match. It owns all that it touches, so any thread can tick it.

use bt_runtime::Micros;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::body::{Blow, Body, Deed, Id};
use crate::field::{BLAST_RADIUS, CAPTURE_POINT, CAPTURE_RADIUS, Field, Sighting};
use crate::point::Point;
use crate::squad::Squad;
use crate::trees::{Boss, BossTree, Brawler, Captain, Gunner, Mind};

pub const TICK: Micros = Micros::from_millis(100);
pub const TEAM_SIZE: usize = 4;
/// The boss's team, after west and east.
pub const WILD: usize = 2;
pub const BOSS_HEALTH: u32 = 300;
const BASES: [Point; 2] = [Point { x: -30, y: 0 }, Point { x: 30, y: 0 }];
/// The ticks for which a team must have more creatures on the point than the other.
const WINNING_SCORE: u32 = 60;
/// A match that nobody has won by then is a draw.
const TIME_LIMIT: Micros = Micros::from_secs(60);
const SHELL_FLIGHT: Micros = Micros::from_secs(1);
const SHELL_DAMAGE: u32 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fighter<B = Boss> {
    pub mind: Mind<B>,
    pub body: Body,
}

/// Plain data: a clone plays on exactly as the original does, and so does a save.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match<B = Boss> {
    /// By `Id`.
    pub fighters: Vec<Fighter<B>>,
    pub squads: [Squad; 2],
    captains: [Captain; 2],
    pub field: Field,
    scores: [u32; 2],
    /// When and where the shell in the air lands.
    shell: Option<(Micros, Point)>,
    /// The state of the dice between ticks.
    seed: u64,
}

impl Match {
    pub fn new(seed: u64) -> Self {
        let mut dice = Rng::with_seed(seed);
        let creature = |id| {
            let team = id / TEAM_SIZE;
            let mind = match id % 2 {
                0 => Mind::Gunner(Gunner::new()),
                _ => Mind::Brawler(Brawler::new()),
            };
            Fighter { mind, body: Body::new(id, team, near(BASES[team], &mut dice)) }
        };
        let boss = Fighter {
            mind: Mind::Boss(Boss::new()),
            body: Body { health: BOSS_HEALTH, ..Body::new(2 * TEAM_SIZE, WILD, CAPTURE_POINT) },
        };
        Self {
            fighters: (0..2 * TEAM_SIZE).map(creature).chain([boss]).collect(),
            squads: Default::default(),
            captains: [0, 1].map(|team| Captain::new(team, BASES[team])),
            field: Field::default(),
            scores: [0; 2],
            shell: None,
            seed: dice.get_seed(),
        }
    }
}

impl<B> Match<B> {
    pub fn map_boss<C>(self, mut convert: impl FnMut(B) -> C) -> Match<C> {
        let Self { fighters, squads, captains, field, scores, shell, seed } = self;
        let fighters = fighters.into_iter().map(|Fighter { mind, body }| {
            let mind = match mind {
                Mind::Gunner(tree) => Mind::Gunner(tree),
                Mind::Brawler(tree) => Mind::Brawler(tree),
                Mind::Boss(tree) => Mind::Boss(convert(tree)),
            };
            Fighter { mind, body }
        });
        Match { fighters: fighters.collect(), squads, captains, field, scores, shell, seed }
    }
}

impl<B: BossTree> Match<B> {
    pub fn winner(&self) -> Option<usize> {
        self.scores.iter().position(|score| *score >= WINNING_SCORE)
    }

    pub fn is_over(&self) -> bool {
        self.winner().is_some() || self.field.time >= TIME_LIMIT
    }

    /// Who has done what in the last tick.
    pub fn deeds(&self) -> impl Iterator<Item = (Id, Deed)> {
        self.bodies().flat_map(|body| body.deeds.iter().map(|deed| (body.id, *deed)))
    }

    pub fn play_out(&mut self) {
        while !self.is_over() {
            self.tick();
        }
    }

    pub fn tick(&mut self) {
        let mut dice = Rng::with_seed(self.seed);
        self.sense(&mut dice);
        self.think();
        self.resolve_blows();
        self.resolve_shell(&mut dice);
        self.score();
        self.seed = dice.get_seed();
    }

    fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.fighters.iter().map(|fighter| &fighter.body)
    }

    fn living(&self) -> impl Iterator<Item = &Body> {
        self.bodies().filter(|body| body.health > 0)
    }

    fn sense(&mut self, dice: &mut Rng) {
        self.field.time += TICK;
        self.field.seed = dice.u32(..);
        self.field.living = self.living().map(Sighting::from).collect();
    }

    fn think(&mut self) {
        for (captain, squad) in self.captains.iter_mut().zip(&mut self.squads) {
            captain.tick(&mut squad.order, &self.field);
        }
        for Fighter { mind, body } in &mut self.fighters {
            body.deeds.clear();
            if body.health > 0 {
                mind.tick(body, &mut self.squads, &self.field);
            } else {
                // This returns a token that it held, and starts no stop animation.
                mind.halt(body, &mut self.squads, &self.field);
            }
        }
    }

    fn resolve_blows(&mut self) {
        for (striker, deed) in self.deeds().collect::<Vec<_>>() {
            let Deed::Strikes(blow, target) = deed else { continue };
            for foe in self.field.foes_within(&self.fighters[striker].body, blow.reach()) {
                if foe.id == target || blow == Blow::Slam {
                    let victim = &mut self.fighters[foe.id].body;
                    victim.hurt(blow.damage());
                    if blow.stuns() {
                        victim.stun.fire(());
                    }
                }
            }
        }
    }

    fn resolve_shell(&mut self, dice: &mut Rng) {
        if let Some((_, at)) = self.shell.take_if(|(lands, _)| *lands <= self.field.time) {
            for Fighter { body, .. } in &mut self.fighters {
                if body.at.distance(at) <= BLAST_RADIUS {
                    body.hurt(SHELL_DAMAGE);
                }
            }
        } else if self.shell.is_none() && dice.u32(0..50) == 0 {
            let at = near(CAPTURE_POINT, dice);
            self.shell = Some((self.field.time + SHELL_FLIGHT, at));
            self.field.whistle.fire(at);
        }
    }

    /// Nobody scores while the boss holds the point.
    fn score(&mut self) {
        let holds = |body: &&Body| body.at.distance(CAPTURE_POINT) <= CAPTURE_RADIUS;
        let [west, east, wild] = [0, 1, WILD]
            .map(|team| self.living().filter(holds).filter(|body| body.team == team).count());
        if wild == 0 && west != east {
            self.scores[usize::from(east > west)] += 1;
        }
    }
}

fn near(centre: Point, dice: &mut Rng) -> Point {
    Point { x: centre.x + dice.i32(-6..=6), y: centre.y + dice.i32(-6..=6) }
}
