//! Tells of one match in a few lines.

use std::collections::BTreeSet;
use std::time::Duration;

use bt_runtime::Micros;

use crate::body::{Bark, Blow, Deed, Id};
use crate::game::Match;
use crate::trees::Mind;

pub const TEAMS: [&str; 2] = ["west", "east"];
const RETUNED_AT: Micros = Micros::from_secs(6);

/// Plays the match out. Only the boss's lines and the fallen are told of more than once.
pub fn tell(mut game: Match) -> Vec<String> {
    let (mut lines, mut told) = (Vec::new(), BTreeSet::new());
    let mut add = |game: &Match, text: String| {
        lines.push(format!("{:4.1} s  {text}", Duration::from(game.field.time).as_secs_f32()));
    };
    while !game.is_over() {
        game.tick();
        for (doer, deed) in game.deeds() {
            let (verb, object) = phrase(deed);
            if told.insert(verb) || matches!(deed, Deed::Barks(_) | Deed::Falls) {
                let object = object.map(|id| format!(" {}", name(&game, id))).unwrap_or_default();
                add(&game, format!("{} {verb}{object}", name(&game, doer)));
            }
        }
        if game.field.time == RETUNED_AT {
            game.field.tuning.attack_tokens = 3;
            add(&game, "(the designer gives each squad a third attack token)".into());
        }
    }
    let outcome = game.winner().map_or("nobody", |team| TEAMS[team]);
    add(&game, format!("{outcome} wins"));
    lines
}

fn name(game: &Match, id: Id) -> String {
    let fighter = &game.fighters[id];
    let archetype = match fighter.mind {
        Mind::Gunner(_) => "gunner",
        Mind::Brawler(_) => "brawler",
        Mind::Boss(_) => return "the boss".into(),
    };
    format!("{} {archetype} {id}", TEAMS[fighter.body.team])
}

/// The verb, and whom it is done to.
fn phrase(deed: Deed) -> (&'static str, Option<Id>) {
    match deed {
        Deed::Spots(foe) => ("spots", Some(foe)),
        Deed::Strikes(Blow::Shot, foe) => ("shoots", Some(foe)),
        Deed::Strikes(Blow::Jab, foe) => ("jabs", Some(foe)),
        Deed::Strikes(Blow::Uppercut, foe) => ("ends a combo on", Some(foe)),
        Deed::Strikes(Blow::Swipe, foe) => ("swipes at", Some(foe)),
        Deed::Strikes(Blow::Slam, _) => ("slams the ground", None),
        Deed::Reloads => ("reloads", None),
        Deed::Bandages => ("bandages a wound", None),
        Deed::Rests => ("rests at its base", None),
        Deed::Dives => ("dives from a shell", None),
        Deed::Skids => ("skids to a stop", None),
        Deed::Reels => ("is stunned", None),
        Deed::Roars => ("roars, enraged", None),
        Deed::Barks(Bark::Challenge) => ("says \"Who is next?\"", None),
        Deed::Barks(Bark::Threat) => ("says \"I will grind your bones.\"", None),
        Deed::Barks(Bark::Insult) => ("says \"That tickles.\"", None),
        Deed::Falls => ("falls", None),
    }
}
