//! Trees as Bevy components, with no window: two miners dig for gold, and a wolf despawns one.
//!
//! [`systems`] is the part to copy into a game.

mod systems;
#[cfg(test)]
mod tests;
mod trees;
mod world;

use bevy_ecs::prelude::*;

use systems::{Brain, Sleep, halt_tree, tick_trees, wake_trees};
use trees::{Miner, Wolf};
use world::{Body, Scene, Story, sense};

/// Stands in for Bevy's `App`.
struct Game {
    world: World,
    schedule: Schedule,
}

impl Game {
    fn new() -> Self {
        let mut game = Self { world: World::new(), schedule: Schedule::default() };
        game.world.init_resource::<Scene>();
        game.world.init_resource::<Story>();
        game.schedule.add_systems(sense);
        game.add_tree::<Miner>();
        game.add_tree::<Wolf>();
        let wake_wolves = wake_trees::<Wolf>.run_if(|scene: Res<Scene>| scene.lit_prey_changed);
        game.schedule.add_systems(wake_wolves.after(sense).before(tick_trees::<Wolf>));
        game
    }

    fn add_tree<T: Brain>(&mut self) {
        self.world.register_required_components::<T, Sleep<T>>();
        self.schedule.add_systems(tick_trees::<T>.after(sense));
        self.world.add_observer(halt_tree::<T>);
    }

    fn run(&mut self, frames: u32) {
        for _ in 0..frames {
            self.schedule.run(&mut self.world);
        }
    }
}

fn main() {
    let mut game = Game::new();
    game.world.spawn(Miner::new(3));
    game.world.spawn(Miner::new(-5));
    game.world.spawn((Wolf::new(), Body::at(15)));
    game.run(45);
    for line in &game.world.resource::<Story>().0 {
        println!("{line}");
    }
}
