//! Generated code among strict lints and hostile names, reached only through a facade crate. This
//! is built in two editions, and Clippy runs on both.

#![no_implicit_prelude]
#![forbid(warnings, unsafe_code, clippy::pedantic, missing_docs)]
#![forbid(missing_debug_implementations, unreachable_pub, unused_qualifications, unused_results)]
#![forbid(elided_lifetimes_in_paths, trivial_casts, trivial_numeric_casts, unused_lifetimes)]

pub mod every_kind;
pub mod names;

#[cfg(test)]
mod tests;
