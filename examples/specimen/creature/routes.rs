//! Where each behaviour wants to go, worked out from the senses alone.

use super::{Senses, Zone};
use crate::geometry::Cell;
use crate::map::{Ground, Route};

/// How near the prey must be for a charge.
const CHARGE_RANGE: f32 = 9.5;
/// How far short of the prey a charge ends.
pub const LEAP_RANGE: f32 = 4.5;
/// How far it flees.
pub const FAR: f32 = 22.0;

/// A pace in the open is worth three in cover, and one in torchlight is worth many.
fn exposure(senses: &Senses, cell: Cell) -> u32 {
    match senses.chart[cell] {
        _ if senses.watched[cell] => 20,
        Ground::Cover => 1,
        _ => 3,
    }
}

fn sneak(senses: &Senses, is_goal: impl Fn(Cell) -> bool) -> Option<Route> {
    senses.chart.route(senses.at, is_goal, |cell| Some(exposure(senses, cell)))
}

pub fn through_cover(senses: &Senses, goal: Cell) -> Option<Route> {
    sneak(senses, |cell| cell == goal)
}

pub fn far_from(senses: &Senses, danger: Cell) -> Option<Route> {
    sneak(senses, |cell| cell.distance(danger) >= FAR && senses.chart[cell] == Ground::Cover)
        .or_else(|| sneak(senses, |cell| cell.distance(danger) >= FAR))
}

/// An arc of the outer zone, towards the prey's back if there is room.
pub fn around_prey(senses: &Senses) -> Option<Route> {
    let prey = senses.prey?;
    let bearing = prey.at.heading_to(senses.at);
    let turn = if bearing.turn_to(prey.facing.turned(8)) < 0 { -2 } else { 2 };
    let arc = |turn| {
        let is_goal = |cell| {
            (1.0..3.0).contains(&(prey.at.distance(cell) - Zone::INNER_EDGE))
                && bearing.turned(turn).alignment(prey.at, cell) > 0.92
                && !senses.watched[cell]
        };
        let toll = |cell| match senses.zone(cell) {
            _ if senses.enters_inner_zone(cell) => None,
            // The far side of the zone is where it loses its prey.
            Zone::Outer if prey.at.distance(cell) < Zone::INNER_EDGE + 4.0 => {
                Some(exposure(senses, cell))
            }
            _ => Some(4 * exposure(senses, cell)),
        };
        senses.chart.route(senses.at, is_goal, toll)
    };
    arc(turn).or_else(|| arc(-turn))
}

/// To a dark place behind the prey, from which it could charge.
pub fn behind_prey(senses: &Senses) -> Option<Route> {
    let prey = senses.prey?;
    sneak(senses, |cell| {
        prey.at.distance(cell) <= CHARGE_RANGE - 1.0
            && prey.facing.alignment(prey.at, cell) < 0.3
            && !senses.watched[cell]
            && senses.chart.is_clear(cell, prey.at)
    })
}

/// Straight to within a leap of the prey, if that is near enough and no wall is between.
pub fn at_prey(senses: &Senses) -> Option<Route> {
    let prey = senses.prey_at()?;
    if senses.at.distance(prey) > CHARGE_RANGE || !senses.chart.is_clear(senses.at, prey) {
        return None;
    }
    let mut path = Route::new();
    for cell in senses.at.line_to(prey) {
        path.push_back(cell);
        if cell.distance(prey) <= LEAP_RANGE {
            break;
        }
    }
    Some(path)
}

/// Straight to the target, or as far as the first wall.
pub fn straight(senses: &Senses, target: Cell) -> Route {
    senses.at.line_to(target).take_while(|&cell| senses.chart[cell] != Ground::Wall).collect()
}

/// To the nearest dark cell, leaving the line of fire as soon as it can.
pub fn out_of_fire(senses: &Senses) -> Option<Route> {
    senses.chart.route(
        senses.at,
        |cell| !senses.watched[cell] && !senses.is_in_line_of_fire(cell),
        |cell| Some(if senses.is_in_line_of_fire(cell) { 10 } else { 1 }),
    )
}
