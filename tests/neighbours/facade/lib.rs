//! Stands for a game engine that re-exports the library, which it knows under another name.

pub use renamed as ai;

renamed::behavior_tree! {
    /// Tries its body twice.
    #[derive(Clone, Debug)]
    #[save(durable)]
    pub tree Twice(count: &mut u32) { retry(2) { slot body } }
}

/// Makes a tree out of a caller's fragments, beside names of its own.
#[macro_export]
macro_rules! counter {
    ($(#[$doc:meta])* $visibility:vis $name:ident($me:ident: $ty:ty) $label:literal, $step:expr, $wait:expr) => {
        $crate::ai::behavior_tree! {
            $(#[$doc])*
            $visibility tree $name($me: &mut $ty) {
                clock = $crate::ai::Micros(0);
                blackboard { steps: ::core::primitive::u8 }

                sequence $label {
                    let limit: ::core::primitive::u8 = 2,
                    wait($wait),
                    until_success { action($step), action(bb.steps += 1), condition(bb.steps >= limit) },
                }
            }
        }
    };
}

/// A control that runs its first child, and can be saved.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct First;

impl<Ctx> ai::Control<Ctx> for First {
    fn step(&mut self, _: Ctx, turn: ai::Turn) -> ai::Step {
        match turn.last {
            ai::Last::Ticked(_, status) => ai::Step::End(status),
            _ => ai::Step::Tick(0),
        }
    }
}
