//! Compile-time checks that reach across invocations and crates. The macro cannot see that far,
//! so it emits constants that call these, and that panic with the message.

mod call;
mod claims;
mod cycle;
mod facts;
mod hard;
mod message;
mod mistakes;
mod shape;
mod slots;

pub use {
    call::*, claims::*, cycle::*, facts::*, hard::*, message::*, mistakes::*, shape::*, slots::*,
};
