//! Two squads of gunners and brawlers fight each other, and a boss, for a capture point. One match
//! is told as a story. Another is saved, and loaded after a patch. Then many are played through rayon,
//! with no locks.
//!
//! Start with `trees/creature.rs`, the base tree that both archetypes fill in.

mod body;
mod field;
mod game;
mod patch;
mod point;
mod squad;
mod story;
#[cfg(test)]
mod tests;
mod trees;
mod tuning;

use rayon::prelude::*;

use game::Match;
use trees::{Boss, Brawler, Gunner};

const MATCHES: u64 = 100;
const STORY_SEED: u64 = 0;

fn new_matches(count: u64) -> Vec<Match> {
    (0..count).map(Match::new).collect()
}

fn play_on_one_thread(matches: &mut [Match]) {
    matches.iter_mut().for_each(Match::play_out);
}

fn play_through_rayon(matches: &mut [Match]) {
    matches.par_iter_mut().for_each(Match::play_out);
}

fn wins(matches: &[Match], team: Option<usize>) -> usize {
    matches.iter().filter(|each| each.winner() == team).count()
}

fn main() -> serde_json::Result<()> {
    println!("{}\n", story::tell(Match::new(STORY_SEED)).join("\n"));

    println!("{}\n", patch::tell(Match::new(STORY_SEED))?.join("\n"));

    let mut matches = new_matches(MATCHES);
    play_through_rayon(&mut matches);
    let [west, east, draws] = [Some(0), Some(1), None].map(|team| wins(&matches, team));
    println!("Of {MATCHES} matches, west wins {west}, east wins {east}, and {draws} are drawn.");

    let mut replay = new_matches(MATCHES);
    play_on_one_thread(&mut replay);
    assert!(replay == matches, "one thread gave other results");
    println!("On one thread, every tree and body ends in the same state as through rayon.");

    let [gunner, brawler, boss] = [size_of::<Gunner>(), size_of::<Brawler>(), size_of::<Boss>()];
    println!("A gunner's tree takes {gunner} bytes, a brawler's {brawler}, and the boss's {boss}.");
    Ok(())
}
