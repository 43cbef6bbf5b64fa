//! Saves a match in the middle of the boss fight, and loads it after a patch.
//!
//! The match's clock is part of the save, so no timer has to be moved. Where a clock starts again,
//! save each tree as a `bt_runtime::save::Stamped`.

use bt_runtime::save::{Loss, Migrated};

use crate::body::Deed;
use crate::game::Match;
use crate::story::TEAMS;
use crate::trees::PatchedBoss;

/// Plays until the boss has roared, and saves.
pub fn save_after_the_roar(mut game: Match) -> serde_json::Result<String> {
    while !game.is_over() && !game.deeds().any(|(_, deed)| deed == Deed::Roars) {
        game.tick();
    }
    serde_json::to_string(&game)
}

/// A `Match<PatchedBoss>` could be read directly. `Migrated` also tells what the patch has cost.
pub fn load(save: &str) -> serde_json::Result<(Match<PatchedBoss>, Vec<Loss>)> {
    let (game, mut all_losses) = (serde_json::from_str::<Match<Migrated<_>>>(save)?, Vec::new());
    let game = game.map_boss(|Migrated { tree, losses }| {
        all_losses.extend(losses);
        tree
    });
    Ok((game, all_losses))
}

pub fn tell(game: Match) -> serde_json::Result<Vec<String>> {
    let save = save_after_the_roar(game)?;
    let (mut game, losses) = load(&save)?;
    let mut lines = vec![format!(
        "The match is saved after the roar, in {} bytes, and loaded after a patch:",
        save.len()
    )];
    lines.extend(losses.iter().map(|loss| format!("  {loss}")));
    game.play_out();
    lines.push(format!(
        "All else goes on, and {} wins.",
        game.winner().map_or("nobody", |team| TEAMS[team])
    ));
    Ok(lines)
}
