//! The components and resources of a valley, which is a line with the camp at zero.

use std::time::Duration;

use bevy_ecs::prelude::*;

/// The time between two frames.
pub const FRAME: Duration = Duration::from_millis(250);

/// What a tree steers.
#[derive(Component, Default)]
pub struct Body {
    pub x: i32,
    pub gold: u32,
}

impl Body {
    pub fn at(x: i32) -> Self {
        Self { x, gold: 0 }
    }
}

/// Marks what wolves hunt.
#[derive(Component, Default)]
pub struct Prey;

/// Burns at a mine while someone digs there.
#[derive(Component)]
pub struct Lantern {
    pub x: i32,
}

/// Gold on the ground.
#[derive(Component, Debug, PartialEq)]
pub struct Pile {
    pub x: i32,
    pub gold: u32,
}

/// What every tree can sense. It is a copy, since bodies are borrowed mutably while trees tick.
#[derive(Resource, Default)]
pub struct Scene {
    pub time: Duration,
    /// Whether [`Self::lit_prey`] differs from the frame before.
    pub lit_prey_changed: bool,
    lanterns: Vec<i32>,
    prey: Vec<(Entity, i32)>,
}

impl Scene {
    /// Someone who stands in the light of a lantern.
    pub fn lit_prey(&self) -> Option<Entity> {
        self.prey.iter().find(|(_, x)| self.lanterns.contains(x)).map(|&(entity, _)| entity)
    }

    pub fn position_of(&self, prey: Entity) -> Option<i32> {
        self.prey.iter().find(|&&(entity, _)| entity == prey).map(|&(_, x)| x)
    }
}

/// Starts a frame.
pub fn sense(
    mut scene: ResMut<Scene>,
    lanterns: Query<&Lantern>,
    prey: Query<(Entity, &Body), With<Prey>>,
) {
    let lit_before = scene.lit_prey();
    scene.time += FRAME;
    scene.lanterns = lanterns.iter().map(|lantern| lantern.x).collect();
    scene.prey = prey.iter().map(|(entity, body)| (entity, body.x)).collect();
    scene.lit_prey_changed = scene.lit_prey() != lit_before;
}

/// What has happened, for the story.
#[derive(Resource, Default)]
pub struct Story(pub Vec<String>);

/// A command that adds a line to the [`Story`].
pub fn tell(line: String) -> impl Command {
    move |world: &mut World| {
        let seconds = world.resource::<Scene>().time.as_secs_f32();
        world.resource_mut::<Story>().0.push(format!("{seconds:5.2} s  {line}"));
    }
}
