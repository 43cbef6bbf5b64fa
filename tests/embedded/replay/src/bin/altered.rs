//! The negative control: one expected call is wrong, so it must exit with 1.

#![no_std]
#![no_main]

replay::main!(replay::replay(&[replay::ALTERED]));
