//! The 32-bit FNV-1a hash. Saves and recordings store it, so it can never change.

pub const START: u32 = 0x811C_9DC5;

pub const fn hash(mut state: u32, bytes: &[u8]) -> u32 {
    let mut index = 0;
    while index < bytes.len() {
        state = (state ^ bytes[index] as u32).wrapping_mul(0x0100_0193);
        index += 1;
    }
    state
}
