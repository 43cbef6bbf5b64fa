//! Two trees, each of which is a component.

use bevy_ecs::prelude::*;
use bt_runtime::{Status, behavior_tree};

use crate::world::{Body, Lantern, Pile, Prey, Scene, tell};

const CAMP: i32 = 0;

behavior_tree! {
    /// Digs by lantern light and carries the gold to the camp. If halted, drops it on the spot.
    #[derive(Component)]
    #[require(Body, Prey)]
    pub tree Miner(body: &mut Body, scene: &Scene, commands: &mut Commands<'_, '_>, mine: i32) {
        clock = scene.time;

        action(walk(body, mine, 1)) "go to the mine",
        finally(drop_gold(body, commands)) {
            let lantern: Entity = commands.spawn(Lantern { x: body.x }).id(),
            finally(commands.entity(lantern).despawn()) "dig" {
                repeat(4) { wait(500ms), action(body.gold += 1) }
            },
            action(walk(body, CAMP, 1)) "go home",
        },
    }

    /// Sleeps until it sees a lantern, and runs down that one miner.
    #[derive(Component)]
    #[require(Body)]
    pub tree Wolf(body: &mut Body, scene: &Scene, commands: &mut Commands<'_, '_>) {
        once {
            wait_until(scene.lit_prey().is_some()) "lurk",
            let prey: Entity = scene.lit_prey()?,
            action(commands.queue(tell("The wolf sees a lantern.".into()))),
            action(scene.position_of(prey).map_or(Status::Failure, |x| walk(body, x, 2))) "chase",
            action(commands.queue(tell(format!("The wolf carries off the miner at {}.", body.x)))),
            // Another wolf may get there in the same frame.
            action(commands.entity(prey).try_despawn()),
        }
    }
}

fn walk(body: &mut Body, to: i32, speed: i32) -> Status {
    body.x += (to - body.x).clamp(-speed, speed);
    if body.x == to { Status::Success } else { Status::Running }
}

fn drop_gold(body: &mut Body, commands: &mut Commands) {
    let gold = std::mem::take(&mut body.gold);
    if gold > 0 {
        commands.spawn(Pile { x: body.x, gold });
        commands.queue(tell(format!("A miner leaves {gold} gold at {}.", body.x)));
    }
}
