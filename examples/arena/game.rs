//! The rules of one match. It owns all that it touches, so any thread can tick it.

use bt_runtime::Micros;

use crate::field::{BLAST_RADIUS, Body, CAPTURE_POINT, CAPTURE_RADIUS, Field, Point};
use crate::trees::{Captain, Creature};

pub const TICK: Micros = Micros::from_millis(100);
pub const TEAM_SIZE: usize = 4;
const BASES: [Point; 2] = [Point { x: -30, y: 0 }, Point { x: 30, y: 0 }];
/// The ticks for which a team must have more creatures on the point than the other.
const WINNING_SCORE: u32 = 100;
const SHELL_FLIGHT: Micros = Micros::from_secs(1);
const SHELL_DAMAGE: u32 = 30;

#[derive(Clone, Debug, PartialEq)]
pub struct Match {
    pub creatures: Vec<(Creature, Body)>,
    captains: [Captain; 2],
    pub field: Field,
    scores: [u32; 2],
    /// When and where the shell in the air lands.
    shell: Option<(Micros, Point)>,
    dice: fastrand::Rng,
}

impl Match {
    pub fn new(seed: u64) -> Self {
        let mut dice = fastrand::Rng::with_seed(seed);
        let spawn = |id| {
            let team = id / TEAM_SIZE;
            (Creature::new(), Body::new(id, team, near(BASES[team], &mut dice)))
        };
        Self {
            creatures: (0..2 * TEAM_SIZE).map(spawn).collect(),
            captains: [0, 1].map(|team| Captain::new(team, BASES[team])),
            field: Field::default(),
            scores: [0; 2],
            shell: None,
            dice,
        }
    }

    pub fn winner(&self) -> Option<usize> {
        self.scores.iter().position(|score| *score >= WINNING_SCORE)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.creatures.iter().map(|(_, body)| body)
    }

    pub fn tick(&mut self) {
        if self.winner().is_some() {
            return;
        }
        self.sense();
        self.think();
        self.resolve_shots();
        self.resolve_shell();
        self.score();
    }

    fn sense(&mut self) {
        self.field.time += TICK;
        let bodies = self.creatures.iter().map(|(_, body)| body);
        self.field.living.clear();
        self.field.living.extend(bodies.filter(|body| body.health > 0).cloned());
    }

    fn think(&mut self) {
        let mut orders = self.field.orders;
        for (captain, order) in self.captains.iter_mut().zip(&mut orders) {
            captain.tick(order, &self.field);
        }
        self.field.orders = orders;
        for (tree, body) in &mut self.creatures {
            if body.health > 0 {
                tree.tick(body, &self.field);
            } else {
                tree.halt(body, &self.field);
            }
        }
    }

    fn resolve_shots(&mut self) {
        for shooter in 0..self.creatures.len() {
            if let Some(target) = self.creatures[shooter].1.fired_at.take() {
                hurt(&mut self.creatures[target], self.dice.u32(0..10));
            }
        }
    }

    fn resolve_shell(&mut self) {
        if let Some((_, at)) = self.shell.take_if(|(lands, _)| *lands <= self.field.time) {
            for creature in &mut self.creatures {
                if creature.1.at.distance(at) <= BLAST_RADIUS {
                    hurt(creature, SHELL_DAMAGE);
                }
            }
        } else if self.shell.is_none() && self.dice.u32(0..50) == 0 {
            let at = near(CAPTURE_POINT, &mut self.dice);
            self.shell = Some((self.field.time + SHELL_FLIGHT, at));
            self.field.whistle.fire(at);
        }
    }

    fn score(&mut self) {
        let holds =
            |body: &&Body| body.health > 0 && body.at.distance(CAPTURE_POINT) <= CAPTURE_RADIUS;
        let present =
            [0, 1].map(|team| self.bodies().filter(holds).filter(|body| body.team == team).count());
        if present[0] != present[1] {
            self.scores[usize::from(present[1] > present[0])] += 1;
        }
    }
}

fn hurt((tree, body): &mut (Creature, Body), damage: u32) {
    body.health = body.health.saturating_sub(damage);
    tree.blackboard.hit.fire(damage);
}

fn near(centre: Point, dice: &mut fastrand::Rng) -> Point {
    Point { x: centre.x + dice.i32(-6..=6), y: centre.y + dice.i32(-6..=6) }
}
