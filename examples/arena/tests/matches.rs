use bt_runtime::Micros;

use crate::game::Match;
use crate::{STORY_SEED, new_matches, play_on_one_thread, play_through_rayon, story, wins};

#[test]
fn one_thread_and_many_end_in_the_same_state() {
    let mut alone = new_matches(12);
    play_on_one_thread(&mut alone);
    assert_ne!(alone[0].fighters, alone[1].fighters, "the seed makes no difference");
    assert!(wins(&alone, Some(0)) > 0 && wins(&alone, Some(1)) > 0);
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut shared = new_matches(12);
        pool.install(|| play_through_rayon(&mut shared));
        assert!(shared == alone, "{threads} threads gave other results");
    }
}

#[test]
fn a_clone_from_any_second_plays_out_as_the_original() {
    let (mut game, mut clones) = (Match::new(3), Vec::new());
    while !game.is_over() {
        if game.field.time.0 % Micros::from_secs(1).0 == 0 {
            clones.push(game.clone());
        }
        game.tick();
    }
    play_on_one_thread(&mut clones);
    assert!(clones.len() > 10 && clones.iter().all(|clone| *clone == game));
}

#[test]
fn no_token_is_lost_or_minted_through_stuns_dives_and_deaths() {
    for mut game in new_matches(12) {
        let mut most_out = 0;
        while !game.is_over() {
            game.tick();
            most_out = game.squads.iter().map(|squad| squad.tokens_out).fold(most_out, u32::max);
        }
        assert_eq!(most_out, game.field.tuning.attack_tokens);
        game.fighters.iter_mut().for_each(|fighter| fighter.body.health = 0);
        game.tick();
        assert_eq!(game.squads.map(|squad| squad.tokens_out), [0, 0]);
    }
}

#[test]
fn the_story_has_every_feature() {
    let story = story::tell(Match::new(STORY_SEED)).join("\n");
    for part in ["shoots", "combo", "stunned", "skids", "slams", "roars", "says", "third", "falls"]
    {
        assert!(story.contains(part), "no `{part}` in:\n{story}");
    }
}
