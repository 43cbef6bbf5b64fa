// A small crate to edit.

import { Crate } from "./crate.js";

export const TREES = `use bt_runtime::behavior_tree;

// Outside the macro,   and oddly spaced.
behavior_tree! {
    /// Minds the yard.
    pub tree Dog(bones: &mut u32, noise: &bool) {
        selector {
            sequence "alert" {
                condition(*noise) "hear",
                // Loudly.
                wait_ticks(2) "bark", // Twice.
            },
            subtree Dig(bones, depth: 2) "dig",
            wait_ticks(9) "nap",
        }
    }

    /// Digs up a bone.
    pub tree Dig(bones: &mut u32, depth: u32) {
        wait_ticks(depth) "scratch",
        action({ *bones += 1; true }) "find",
    }

    pub tree Careful(bones: &mut u32) {
        slot rest { action(()) },
        guard(*bones < 9) { slot work },
    }
}
`;

/** Of `Dog`. */
export const SHAPE = "selector[alert[hear, bark], dig, nap]";

/** Given a `main.rs` it is a package, which is checked after a save. */
export const yard = (main) => new Crate({ "src/trees.rs": TREES, ...(main && { "src/main.rs": main }) }, main && "yard");
