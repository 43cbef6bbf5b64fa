//! All that joins trees to Bevy: a system that ticks them and an observer that halts them.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;
use bt_runtime::Task;

use crate::world::{Body, Scene};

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

/// Ticks every tree of one type.
pub fn tick_trees<T: Brain>(
    mut agents: Query<(&mut T, &mut Body)>,
    scene: Res<Scene>,
    mut commands: Commands,
) {
    for (mut tree, mut body) in &mut agents {
        tree.tick((&mut body, &scene, &mut commands));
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
