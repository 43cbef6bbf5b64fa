//! The leaves and the four branches of the mixed workload.

use crate::leaves::{Check, Work};

// Fleeing.
pub type Threatened = Check<1, { 1 << 0 }>;
pub type CanEscape = Check<2, { 1 << 1 }>;
pub type Startle = Work<21, 1>;
pub type Turn = Work<22, 2, true>;
pub type Sprint = Work<23, 4>;

// Fighting.
pub type SensesPrey = Check<3, { 0b11 << 2 }>;
pub type Healthy = Check<4, { 1 << 4 }>;
pub type InReach = Check<5, { 1 << 5 }>;
pub type Cornered = Check<6, { 1 << 6 }>;
pub type Lunge = Work<24, 3, true>;
pub type Bite = Work<25, 1>;
pub type Circle = Work<26, 2>;
pub type Close = Work<27, 1>;
pub type Aim = Work<28, 4>;
pub type Spit = Work<29, 2>;
pub type Growl = Work<30, 1>;
pub type Recover = Work<31, 2>;

// Foraging.
pub type Hungry = Check<7, { 1 << 7 }>;
pub type SmellsFood = Check<8, { 0b11 << 8 }>;
pub type Sated = Check<9, { 1 << 10 }>;
pub type Search = Work<32, 3>;
pub type Approach = Work<33, 1>;
pub type Dig = Work<34, 4, true>;
pub type Eat = Work<35, 2>;

// Patrolling.
pub type Lost = Check<10, { 1 << 11 }>;
pub type Rise = Work<36, 1>;
pub type Walk = Work<37, 3>;
pub type Look = Work<38, 2>;
pub type Rest = Work<39, 1>;

/// Calls a macro with the name of the context, and the nodes that flee, fight, forage and patrol.
#[macro_export]
macro_rules! with_mixed_branches {
    ($then:ident) => {
        $then! {
            cx,
            [guard(Threatened::holds(cx)) {
                condition(CanEscape::holds(cx)),
                task(Startle::new(cx)),
                task(Turn::new(cx)),
                task(Sprint::new(cx)),
            }],
            [guard(SensesPrey::holds(cx)) {
                condition(Healthy::holds(cx)),
                selector {
                    sequence { condition(InReach::holds(cx)), task(Lunge::new(cx)), task(Bite::new(cx)) },
                    sequence {
                        invert { condition(Cornered::holds(cx)) },
                        parallel {
                            sequence { task(Circle::new(cx)), task(Close::new(cx)) },
                            sequence { task(Aim::new(cx)), task(Spit::new(cx)) },
                        },
                    },
                    task(Growl::new(cx)),
                },
                task(Recover::new(cx)),
            }],
            [sequence {
                condition(Hungry::holds(cx)),
                task(Search::new(cx)),
                guard(SmellsFood::holds(cx)) { task(Approach::new(cx)), task(Dig::new(cx)) },
                selector { condition(Sated::holds(cx)), task(Eat::new(cx)) },
            }],
            [sequence {
                task(Rise::new(cx)),
                parallel { task(Walk::new(cx)), task(Look::new(cx)) },
                invert { condition(Lost::holds(cx)) },
                task(Rest::new(cx)),
            }]
        }
    };
}
