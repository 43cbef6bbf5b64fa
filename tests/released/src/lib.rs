//! A program written against the first release, with every form that it had.
//!
//! Never change it to make it build or pass: if it fails, so do users' programs. `.ci/promises`
//! runs it against that release too.

#![deny(warnings)]
#![cfg(test)]

mod api;
mod corners;
mod nodes;
mod own_names;
mod signatures;
