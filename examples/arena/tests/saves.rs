use crate::body::{Blow, Deed};
use crate::game::{Match, TEAM_SIZE};
use crate::patch::{load, save_after_the_roar};

const BOSS: usize = 2 * TEAM_SIZE;

#[test]
fn a_match_that_is_saved_in_any_tick_is_loaded_as_it_was() {
    let mut game = Match::new(3);
    while !game.is_over() {
        game.tick();
        let loaded: Match = serde_json::from_str(&serde_json::to_string(&game).unwrap()).unwrap();
        assert!(loaded == game, "at {:?}", game.field.time);
    }
}

#[test]
fn after_the_patch_the_boss_finishes_its_swing_and_does_not_roar_again() {
    let is_swinging = |save: &String| {
        let mut unpatched: Match = serde_json::from_str(save).unwrap();
        (0..4).for_each(|_| unpatched.tick());
        unpatched.deeds().any(|it| matches!(it, (BOSS, Deed::Strikes(Blow::Swipe, _))))
    };
    let mut saves = (0..20).map(|seed| save_after_the_roar(Match::new(seed)).unwrap());
    let save = saves.find(is_swinging).unwrap();
    let (mut game, losses) = load(&save).unwrap();
    assert!(
        !losses.is_empty() && losses.iter().all(|loss| loss.path == "awake/bark"),
        "{losses:?}"
    );

    let mut deeds = Vec::new();
    for tick in 1..=40 {
        game.tick();
        deeds.extend(game.deeds().filter(|(doer, _)| *doer == BOSS).map(|(_, deed)| (tick, deed)));
    }
    assert!(matches!(deeds[0], (4, Deed::Strikes(Blow::Swipe, _))), "{deeds:?}");
    assert!(
        deeds.iter().all(|(_, deed)| !matches!(deed, Deed::Roars | Deed::Barks(_))),
        "{deeds:?}"
    );
}
