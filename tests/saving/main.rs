//! Saving and restoring. `bt-conformance` also saves each recorded case at every tick.

mod damage;
mod editing;
mod everything;
mod format;
mod resuming;
