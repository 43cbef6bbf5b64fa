//! Random trees with skips and scripts. One that gets no warning must do what the model does.

mod generate;
mod model;

use std::collections::BTreeSet;

use crate::program::{import, play, root, tree, with_leaves};

const MOVES: &str = "ttttthtttttt";
/// These say nothing of a tree's calls. The model, too, takes a skipped tree for a success.
const HARMLESS: [&str; 3] = ["is a stub", "Nothing in the XML sets", "skipped as a whole"];

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |it| it.parse().unwrap())
}

#[test]
fn what_gets_no_warning_is_unchanged() {
    let (seed, count) = (setting("BT_SEED", 1), setting("BT_TREES", 120) as usize);
    let mut random = fastrand::Rng::with_seed(seed);
    let trees = Vec::from_iter((0..count * 3).map(|_| generate::tree(&mut random)));
    // A line for each tree, so that a warning's line says whose it is.
    let lines = Vec::from_iter(trees.iter().enumerate().map(|(index, node)| {
        let (name, mut parts) = (format!("Case{index}"), Vec::new());
        let main = tree(&name, &node.xml(&name, &mut parts));
        (main + &parts.concat()).replace('\n', "") + "\n"
    }));
    let imported = |lines: String| {
        let imported = import(&[("random.xml", with_leaves(&root(&lines)))]);
        assert!(imported.is_success, "{}", imported.messages);
        imported
    };

    let messages = imported(lines.concat()).messages;
    let warnings = messages.lines().filter(|it| !HARMLESS.iter().any(|text| it.contains(text)));
    let warned: BTreeSet<usize> =
        warnings.filter_map(|it| it.split(':').nth(1)?.parse().ok()).collect();
    let exact =
        Vec::from_iter((0..trees.len()).filter(|it| !warned.contains(&(it + 1))).take(count));
    assert_eq!(exact.len(), count, "too many trees get a warning");

    let module = imported(exact.iter().map(|it| lines[*it].as_str()).collect()).module;
    let plays = Vec::from_iter(exact.iter().map(|it| (format!("Case{it}"), MOVES.to_owned())));
    let wrong =
        exact.iter().zip(play("imported-random", &module, &plays)).filter_map(|(index, actual)| {
            let expected = model::transcript(trees[*index].clone(), MOVES);
            (actual != expected).then(|| format!("{}  {expected}\n  {actual}\n", lines[*index]))
        });
    let wrong: String = wrong.collect();
    assert!(
        wrong.is_empty(),
        "seed {seed}: each tree, what it should do, and what it did:\n{wrong}"
    );
}
