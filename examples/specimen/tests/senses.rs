//! What does and does not reach the creature.

use super::stage::{CENTRE, EAST, east_by, field};
use crate::map::Ground;

#[test]
fn it_sees_far_but_hears_through_walls_only_nearby() {
    let notices = |paces, ground| {
        let mut stage = field(CENTRE, &[(east_by(paces), EAST)]);
        stage.world.map[east_by(5)] = ground;
        stage.world.sense(&mut stage.senses);
        stage.senses.prey.is_some()
    };
    assert_eq!([20, 21].map(|paces| notices(paces, Ground::Open)), [true, false]);
    assert_eq!([14, 15].map(|paces| notices(paces, Ground::Wall)), [true, false]);
}

#[test]
fn it_senses_only_the_torchlight_nearby() {
    let mut stage = field(CENTRE, &[(east_by(15), EAST)]);
    stage.world.sense(&mut stage.senses);
    let cells = [east_by(20), east_by(21)];
    assert_eq!(cells.map(|cell| stage.world.watched[cell]), [true, true]);
    assert_eq!(cells.map(|cell| stage.senses.watched[cell]), [true, false]);
}
