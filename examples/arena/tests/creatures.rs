use std::collections::BTreeSet;

use bt_runtime::Micros;

use super::drill::{Drill, FOE, gaps};
use crate::body::{Blow, Deed, MAGAZINE};
use crate::field::{BLAST_RADIUS, CAPTURE_POINT, Field};
use crate::point::Point;
use crate::squad::Order;
use crate::trees::{Brawler, Captain, Gunner, Mind};

const WEST: Point = Point { x: -15, y: 0 };

fn gunners(count: usize) -> Drill {
    Drill::new(vec![Mind::Gunner(Gunner::new()); count], WEST, &[CAPTURE_POINT])
}

fn brawlers(count: usize) -> Drill {
    Drill::new(vec![Mind::Brawler(Brawler::new()); count], CAPTURE_POINT, &[CAPTURE_POINT])
}

#[test]
fn a_gunner_fires_while_it_runs_and_reloads_when_empty() {
    let mut drill = gunners(1);
    drill.run(15);
    assert_eq!(drill.me().at, CAPTURE_POINT);
    assert_eq!(drill.when_struck(Blow::Shot), [3, 8, 13]);
    drill.run(12);
    assert_eq!((drill.when(Deed::Reloads), drill.me().rounds), (vec![26], MAGAZINE));
}

#[test]
fn a_bandage_holds_up_the_gun_but_not_the_legs() {
    let mut drill = gunners(1);
    drill.me().health = 40;
    drill.run(14);
    assert_eq!((drill.me().at.x, drill.me().health), (-1, 55));
    assert_eq!((drill.when(Deed::Bandages), drill.when_struck(Blow::Shot)), (vec![10], vec![13]));
}

#[test]
fn a_squad_does_not_notice_a_foe_as_one() {
    let mut drill = gunners(8);
    let foes = std::mem::take(&mut drill.field.living);
    drill.run(1).field.living = foes;
    let spotted = drill.run(10).when(Deed::Spots(FOE));
    assert_eq!(spotted.len(), 8);
    assert!(spotted.iter().all(|tick| (2..=6).contains(tick)), "{spotted:?}");
    assert!(BTreeSet::from_iter(&spotted).len() > 2, "{spotted:?}");
}

#[test]
fn only_as_many_attack_as_there_are_tokens_which_may_be_retuned() {
    let mut drill = gunners(4);
    assert_eq!(drill.run(1).squad[0].tokens_out, 2);
    drill.field.tuning.attack_tokens = 3;
    assert_eq!(drill.run(1).squad[0].tokens_out, 3);
    drill.field.tuning.attack_tokens = 0;
    assert_eq!(drill.run(30).when_struck(Blow::Shot), [3, 3, 4]);
    assert_eq!(drill.squad[0].tokens_out, 0);
}

#[test]
fn the_brawlers_of_a_squad_share_one_combo_cooldown() {
    let mut drill = brawlers(2);
    let uppercuts = drill.run(200).when_struck(Blow::Uppercut);
    // A combo has one jab or two, so an uppercut may come 2 ticks sooner after its start.
    assert!(uppercuts.len() > 3 && gaps(&uppercuts).iter().all(|gap| *gap >= 38), "{uppercuts:?}");
}

#[test]
fn a_stunned_gunner_keeps_its_token_and_finishes_its_aim() {
    let mut drill = gunners(1);
    drill.run(2).me().stun.fire(());
    let at = drill.me().at;
    drill.run(8);
    assert_eq!((drill.me().at, drill.squad[0].tokens_out), (at, 1));
    // One tick of the aim was left, and it resumes in the tick after the stun.
    assert_eq!(drill.run(2).when_struck(Blow::Shot), [2 + 7 + 1 + 1]);
    assert_eq!(drill.when(Deed::Skids), [0; 0]);
}

#[test]
fn it_skids_to_a_stop_before_it_dives_from_a_near_shell() {
    let mut drill = gunners(1);
    drill.field.whistle.fire(CAPTURE_POINT);
    let shell = drill.run(2).me().at;
    drill.field.whistle.fire(shell);
    assert_eq!(drill.run(2).me().at, shell);
    assert!(drill.run(8).me().at.distance(shell) > BLAST_RADIUS);
    assert_eq!((drill.when(Deed::Skids), drill.when(Deed::Dives)), (vec![2], vec![4]));
    assert_eq!(drill.run(25).me().at, CAPTURE_POINT);
}

#[test]
fn a_new_order_interrupts_the_old_one() {
    let (mut drill, rally) = (gunners(1), Point { x: -20, y: 0 });
    drill.run(3).squad[0].order = Order::Regroup { at: rally };
    assert_eq!(drill.run(12).me().at, rally);
    assert_eq!((drill.when(Deed::Rests), drill.squad[0].tokens_out), (vec![13], 0));
}

#[test]
fn a_captain_recalls_a_weak_team_for_six_seconds_and_not_again_at_once() {
    let base = Point { x: 30, y: 0 };
    let (mut captain, mut order) = (Captain::new(1, base), Order::Capture);
    let orders = [0, 5, 6, 20, 21].map(|seconds| {
        captain.tick(&mut order, &Field { time: Micros::from_secs(seconds), ..Field::default() });
        order
    });
    let regroup = Order::Regroup { at: base };
    assert_eq!(orders, [regroup, regroup, Order::Capture, Order::Capture, regroup]);
}
