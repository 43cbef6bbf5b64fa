use super::*;
use crate::world::{Lantern, Pile};

impl Game {
    fn piles(&mut self) -> Vec<&Pile> {
        self.world.query::<&Pile>().iter(&self.world).collect()
    }

    /// Runs frames, and marks each with `!` if it ticked the entity's tree, or else with `.`.
    fn ticks<T: Brain>(&mut self, entity: Entity, frames: u32) -> String {
        // A tick borrows the tree mutably, which Bevy records as a change.
        let stamp = |game: &Self| game.world.entity(entity).get_ref::<T>().unwrap().last_changed();
        let frame = |_| {
            let before = stamp(self);
            self.run(1);
            if stamp(self) == before { '.' } else { '!' }
        };
        (0..frames).map(frame).collect()
    }

    fn lanterns(&mut self) -> usize {
        self.world.query::<&Lantern>().iter(&self.world).count()
    }
}

/// A miner at 3 who has dug two of four nuggets.
fn digging() -> (Game, Entity) {
    let mut game = Game::new();
    let miner = game.world.spawn(Miner::new(3)).id();
    game.run(7);
    assert_eq!(game.world.get::<Body>(miner).map(|body| (body.x, body.gold)), Some((3, 2)));
    assert_eq!((game.lanterns(), game.piles().len()), (1, 0));
    (game, miner)
}

/// The pile's place and size come from the `Body`, and both changes go through `Commands`.
#[track_caller]
fn assert_halted_while_digging(game: &mut Game) {
    assert_eq!(game.piles(), [&Pile { x: 3, gold: 2 }]);
    assert_eq!(game.lanterns(), 0);
}

#[test]
fn a_miner_left_alone_brings_gold_to_the_camp() {
    let (mut game, _) = digging();
    game.run(6);
    assert_eq!(game.piles(), [&Pile { x: 0, gold: 4 }]);
    assert_eq!(game.lanterns(), 0);
}

#[test]
fn despawning_halts_the_tree_with_its_context() {
    let (mut game, miner) = digging();
    game.world.despawn(miner);
    assert_halted_while_digging(&mut game);
}

#[test]
fn removing_the_tree_halts_it() {
    let (mut game, miner) = digging();
    game.world.entity_mut(miner).remove::<Miner>();
    assert_halted_while_digging(&mut game);
    assert_eq!(game.world.get::<Body>(miner).unwrap().gold, 0);
}

#[test]
fn replacing_the_tree_halts_the_old_one() {
    let (mut game, miner) = digging();
    game.world.entity_mut(miner).insert(Miner::new(9));
    assert_halted_while_digging(&mut game);
    game.run(2);
    assert_eq!(game.world.get::<Body>(miner).unwrap().x, 5);
}

#[test]
fn without_the_observer_a_despawn_leaks_the_lantern() {
    let (mut game, miner) = digging();
    let mut observers = game.world.query_filtered::<Entity, With<Observer>>();
    for observer in observers.iter(&game.world).collect::<Vec<_>>() {
        game.world.despawn(observer);
    }
    game.world.despawn(miner);
    assert_eq!((game.lanterns(), game.piles().len()), (1, 0));
}

#[test]
fn a_despawn_commanded_by_another_tree_halts_only_its_victim() {
    let (mut game, victim) = digging();
    let walker = game.world.spawn(Miner::new(-20)).id();
    game.world.spawn((Wolf::new(), Body::at(5)));
    game.run(1);
    assert!(game.world.get_entity(victim).is_err());
    assert_halted_while_digging(&mut game);
    assert_eq!(game.world.get::<Body>(walker).unwrap().x, -1);
}

#[test]
fn a_miner_is_ticked_in_every_frame_of_a_walk_but_sleeps_through_a_wait() {
    let mut game = Game::new();
    let miner = game.world.spawn(Miner::new(3)).id();
    assert_eq!(game.ticks::<Miner>(miner, 13), "!!!.!.!.!.!!!");
}

#[test]
fn a_wolf_sleeps_until_it_sees_a_lantern() {
    let mut game = Game::new();
    let wolf = game.world.spawn((Wolf::new(), Body::at(20))).id();
    assert_eq!(game.ticks::<Wolf>(wolf, 6), "!.....");
    // The lantern is lit in the third frame, and is seen in the fourth.
    game.world.spawn(Miner::new(3));
    assert_eq!(game.ticks::<Wolf>(wolf, 5), "...!!");
    assert_eq!(game.world.get::<Body>(wolf).unwrap().x, 16);
}

#[test]
fn changing_a_body_or_a_tree_wakes_only_that_agent() {
    let mut game = Game::new();
    let [pushed, other] = [(); 2].map(|()| game.world.spawn(Wolf::new()).id());
    game.run(1);
    game.world.get_mut::<Body>(pushed).unwrap().x = 7;
    assert_eq!(game.ticks::<Wolf>(pushed, 3), "!..");
    game.world.get_mut::<Body>(pushed).unwrap().x = 8;
    assert_eq!(game.ticks::<Wolf>(other, 3), "...");
    game.world.entity_mut(other).insert(Wolf::new());
    assert_eq!(game.ticks::<Wolf>(other, 3), "!..");
}
