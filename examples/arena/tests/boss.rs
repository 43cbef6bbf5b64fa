use super::drill::{Drill, gaps};
use crate::body::{Blow, Deed};
use crate::field::CAPTURE_POINT;
use crate::game::BOSS_HEALTH;
use crate::trees::{Boss, Mind};

fn boss_against(foes: usize) -> Drill {
    let mut drill =
        Drill::new([Mind::Boss(Boss::new())], CAPTURE_POINT, &vec![CAPTURE_POINT; foes]);
    drill.me().health = BOSS_HEALTH;
    drill
}

#[test]
fn it_slams_a_crowd_and_swipes_while_that_cools_down() {
    let mut drill = boss_against(2);
    assert_eq!(drill.run(50).when_struck(Blow::Slam), [4, 48]);
    assert_eq!(drill.when_struck(Blow::Swipe), [15, 26, 37]);
    assert_eq!(boss_against(1).run(50).when_struck(Blow::Slam), [0; 0]);
}

#[test]
fn a_change_of_phase_gives_no_slam_for_free() {
    let mut drill = boss_against(2);
    drill.run(5).me().health = drill.field.tuning.enraged_at;
    let slams = drill.run(100).when_struck(Blow::Slam);
    assert!(slams.len() > 2 && gaps(&slams).iter().all(|gap| *gap >= 34), "{slams:?}");
}

#[test]
fn it_roars_once_however_often_it_wakes() {
    let mut drill = boss_against(1);
    drill.run(5).me().health = drill.field.tuning.enraged_at;
    let foes = std::mem::take(&mut drill.run(5).field.living);
    drill.run(5).field.living = foes;
    assert_eq!(drill.run(20).when(Deed::Roars), [5]);
    assert_eq!(drill.when_struck(Blow::Slam).len(), 1, "it is still enraged");
}

#[test]
fn it_says_every_line_before_it_repeats_one() {
    let mut drill = boss_against(1);
    let barks: Vec<_> = drill.run(600).deeds().filter(|it| matches!(it, Deed::Barks(_))).collect();
    assert!(barks.len() >= 15 && barks.windows(2).all(|pair| pair[0] != pair[1]), "{barks:?}");
    assert!(barks.chunks_exact(3).all(|round| round[0] != round[2]), "{barks:?}");
}
