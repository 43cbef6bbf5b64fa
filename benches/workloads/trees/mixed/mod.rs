//! A game agent: four branches of guards, sequences, selectors and parallels over tasks that carry
//! state, with inputs that keep changing. [`generated`] shows the tree.
//!
//! It runs under three roots (`selector`, `reactive_selector` and `priority`), and once more with
//! each branch in a subtree.

pub mod bonsai;
pub mod generated;
pub mod hand;
mod hand_flow;
pub mod hand_roots;

use crate::leaves::{Check, Work};

// Fleeing.
type Threatened = Check<1, { 1 << 0 }>;
type CanEscape = Check<2, { 1 << 1 }>;
type Startle = Work<21, 1>;
type Turn = Work<22, 2, true>;
type Sprint = Work<23, 4>;

// Fighting.
type SensesPrey = Check<3, { 0b11 << 2 }>;
type Healthy = Check<4, { 1 << 4 }>;
type InReach = Check<5, { 1 << 5 }>;
type Cornered = Check<6, { 1 << 6 }>;
type Lunge = Work<24, 3, true>;
type Bite = Work<25, 1>;
type Circle = Work<26, 2>;
type Close = Work<27, 1>;
type Aim = Work<28, 4>;
type Spit = Work<29, 2>;
type Growl = Work<30, 1>;
type Recover = Work<31, 2>;

// Foraging.
type Hungry = Check<7, { 1 << 7 }>;
type SmellsFood = Check<8, { 0b11 << 8 }>;
type Sated = Check<9, { 1 << 10 }>;
type Search = Work<32, 3>;
type Approach = Work<33, 1>;
type Dig = Work<34, 4, true>;
type Eat = Work<35, 2>;

// Patrolling.
type Lost = Check<10, { 1 << 11 }>;
type Rise = Work<36, 1>;
type Walk = Work<37, 3>;
type Look = Work<38, 2>;
type Rest = Work<39, 1>;
