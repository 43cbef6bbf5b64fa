//! All that joins trees to Bevy: systems that tick and wake them, and an observer that halts them.

use std::marker::PhantomData;

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bt_runtime::alarm::{Alarm, Due};
use bt_runtime::{Micros, Task};

use crate::world::{Body, Scene};

/// How often to tick a tree that must be polled: this is shorter than any frame.
const EVERY_FRAME: Micros = Micros(1);

/// The reference parameters that the trees of this game share.
pub type Context<'a, 'w, 's> = (&'a mut Body, &'a Scene, &'a mut Commands<'w, 's>);

/// Any tree that is a component and takes the [`Context`].
pub trait Brain:
    Component<Mutability = Mutable> + for<'a, 'w, 's> Task<Context<'a, 'w, 's>>
{
}

impl<T> Brain for T where
    T: Component<Mutability = Mutable> + for<'a, 'w, 's> Task<Context<'a, 'w, 's>>
{
}

/// When the entity's tree of type `T` next needs a tick.
#[derive(Component)]
pub struct Sleep<T: Brain>(Due, PhantomData<T>);

impl<T: Brain> Default for Sleep<T> {
    fn default() -> Self {
        Self(Due::default(), PhantomData)
    }
}

/// Ticks the trees of one type that are due.
pub fn tick_trees<T: Brain>(
    mut agents: Query<(&mut T, &mut Body, &mut Sleep<T>)>,
    scene: Res<Scene>,
    mut commands: Commands,
) {
    let now = scene.time.into();
    for (mut tree, mut body, mut sleep) in &mut agents {
        // A system does not see its own changes, so these were made by something else.
        if tree.is_changed() || body.is_changed() {
            sleep.0.wake();
        }
        sleep.0.tick(now, Alarm::new(EVERY_FRAME), |alarm| {
            tree.tick_with_alarm((&mut body, &scene, &mut commands), alarm)
        });
    }
}

/// Wakes every tree of one type. Run it when something that they read in the [`Scene`] changes.
pub fn wake_trees<T: Brain>(mut sleepers: Query<&mut Sleep<T>>) {
    for mut sleep in &mut sleepers {
        sleep.0.wake();
    }
}

/// Halts a tree that is about to be despawned, removed or replaced.
///
/// Dropping it would skip its clean-up. At a [`Discard`], the entity still has all its components.
pub fn halt_tree<T: Brain>(
    discard: On<Discard<T>>,
    mut agents: Query<(&mut T, &mut Body)>,
    scene: Res<Scene>,
    mut commands: Commands,
) {
    if let Ok((mut tree, mut body)) = agents.get_mut(discard.entity) {
        tree.halt((&mut body, &scene, &mut commands));
    }
}
