//! Who gives a squad its orders.

use bt_runtime::behavior_tree;

use crate::body::FULL_HEALTH;
use crate::field::Field;
use crate::point::Point;
use crate::squad::Order;

behavior_tree! {
    /// Calls a battered team back for a while, but not too often.
    #[derive(Clone, Debug, PartialEq)]
    #[save(durable)]
    pub tree Captain(order: &mut Order, field: &Field, team: usize, base: Point) {
        clock = field.time;

        condition(field.team_health(team) < 2 * FULL_HEALTH),
        cooldown(15s) {
            finally(*order = Order::Capture) {
                action(*order = Order::Regroup { at: base }),
                wait(6s),
            }
        },
    }
}
