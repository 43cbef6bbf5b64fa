//! Exits with 0 if every case matches.

#![no_std]
#![no_main]

replay::main!(replay::replay(replay::RECORDED));
