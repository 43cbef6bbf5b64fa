//! Saves that survive a patch. `bt-conformance` also patches random trees, and saves each recorded case
//! at every tick.

mod clocks;
mod damage;
mod fixtures;
mod formats;
mod frozen;
mod lasting;
mod restarting;
mod running;
mod values;

use bt_runtime::save::{Loss, Migrated, Save};
use serde::Serialize;

/// Declares two versions of the same trees, as `old` and `new`. Each tree's first parameter is `w`.
#[macro_export]
macro_rules! versions {
    ($old:tt => $new:tt) => {
        $crate::versions!(old $old);
        $crate::versions!(new $new);
    };
    ($version:ident { $($(#[$attribute:meta])* tree $name:ident $parameters:tt $body:tt)* }) => {
        mod $version {
            #[allow(unused_imports, reason = "not every test names a type")]
            use {super::*, $crate::World};

            bt_runtime::behavior_tree! {
                $(#[save(durable)] $(#[$attribute])* pub tree $name $parameters $body)*
            }
        }
    };
}

/// Notes what trees do.
#[derive(Default)]
pub struct World {
    calls: Vec<&'static str>,
    flag: bool,
    ping: bt_runtime::Event,
}

impl World {
    fn did(&mut self, call: &'static str) {
        self.calls.push(call);
    }

    /// An action that never ends.
    fn does(&mut self, call: &'static str) -> bt_runtime::Status {
        self.did(call);
        bt_runtime::Status::Running
    }

    /// Ticks a tree, and gives what it did.
    fn run(
        &mut self,
        tree: &mut impl for<'w> bt_runtime::Task<&'w mut Self>,
        ticks: u32,
    ) -> String {
        for _ in 0..ticks {
            tree.tick(self);
        }
        std::mem::take(&mut self.calls).join(" ")
    }
}

/// Saves a tree, and restores that in another. Gives the losses as sentences.
fn patched<T: Save>(tree: &impl Serialize) -> (T, Vec<String>) {
    let Migrated { tree, losses } =
        postcard::from_bytes(&postcard::to_stdvec(tree).unwrap()).unwrap();
    (tree, losses.iter().map(Loss::to_string).collect())
}

/// As [`patched`], where nothing may be lost.
#[track_caller]
fn whole<T: Save>(tree: &impl Serialize) -> T {
    let (tree, losses) = patched(tree);
    assert_eq!(losses, [""; 0]);
    tree
}
