//! Many independent matches, ticked through rayon with no locks. In each, two teams run to a
//! capture point while they fire, dive from shells, and obey their captains.

mod field;
mod game;
#[cfg(test)]
mod tests;
mod trees;

use rayon::prelude::*;

use field::Deed;
use game::{Match, TEAM_SIZE};
use trees::Creature;

const MATCHES: u64 = 500;
/// A match that nobody has won after a minute is a draw.
const TICKS: u32 = 600;

fn new_matches(count: u64) -> Vec<Match> {
    (0..count).map(Match::new).collect()
}

fn play_on_one_thread(matches: &mut [Match]) {
    for _ in 0..TICKS {
        matches.iter_mut().for_each(Match::tick);
    }
}

fn play_through_rayon(matches: &mut [Match]) {
    for _ in 0..TICKS {
        matches.par_iter_mut().for_each(Match::tick);
    }
}

fn total(matches: &[Match], deed: Deed) -> u32 {
    matches.iter().flat_map(Match::bodies).map(|body| body.count(deed)).sum()
}

fn wins(matches: &[Match], team: Option<usize>) -> usize {
    matches.iter().filter(|each| each.winner() == team).count()
}

fn main() {
    let mut matches = new_matches(MATCHES);
    play_through_rayon(&mut matches);
    let threads = rayon::current_num_threads();
    println!("{MATCHES} matches of {TEAM_SIZE} against {TEAM_SIZE} on {threads} threads.");
    println!("A creature's tree takes {} bytes.", size_of::<Creature>());
    let [west, east, draws] = [Some(0), Some(1), None].map(|team| wins(&matches, team));
    println!("West wins {west}, east wins {east}, and {draws} are drawn.\n");
    for deed in Deed::ALL {
        println!("{:>8}  {deed:?}", total(&matches, deed));
    }

    let mut replay = new_matches(MATCHES);
    play_on_one_thread(&mut replay);
    assert!(replay == matches, "one thread gave other results");
    println!("\nOn one thread, every tree and body ends in the same state.");
}
