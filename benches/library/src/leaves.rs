//! The conditions and tasks that every contestant calls, and the context that records the calls.
//!
//! Each leaf passes the context through `black_box`, so no contestant can merge or drop calls.

use std::hint::black_box;

use bt_runtime::{Status, Task};

/// What one agent sees, and the record of what it has done.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// Bits 0 to 11 drive conditions, 12 to 29 the lengths of tasks, and 30 and 31 their failures.
    pub inputs: u32,
    /// A hash of the leaf calls, in order.
    pub calls: u32,
    /// A hash of the halts and their places among the calls. It is kept apart from `calls`
    /// because bonsai-bt drops an interrupted action without telling it.
    pub halts: u32,
}

impl Context {
    /// Records a call of the leaf `id`.
    #[inline(always)]
    pub fn call(&mut self, id: u32) -> &mut Self {
        let cx = black_box(self);
        cx.calls = cx.calls.rotate_left(5).wrapping_add(id);
        cx
    }

    #[inline(always)]
    fn halt(&mut self, id: u32) {
        let cx = black_box(self);
        cx.halts = cx.halts.rotate_left(5).wrapping_add(cx.calls ^ id);
    }
}

/// A condition: true if any of the `BITS` of the inputs is set.
pub struct Check<const ID: u32, const BITS: u32>;

impl<const ID: u32, const BITS: u32> Check<ID, BITS> {
    #[inline(always)]
    pub fn holds(cx: &mut Context) -> bool {
        cx.call(ID).inputs & BITS != 0
    }
}

/// A task with no state that runs until it is halted.
pub struct Endless<const ID: u32>;

impl<const ID: u32> Task<&mut Context> for Endless<ID> {
    #[inline(always)]
    fn tick(&mut self, cx: &mut Context) -> Status {
        cx.call(ID);
        Status::Running
    }

    #[inline(always)]
    fn halt(&mut self, cx: &mut Context) {
        cx.halt(ID);
    }
}

/// A task with `WORDS` words of state that runs for 1 to 8 ticks, by the inputs at its start.
/// It then succeeds, or if it `MAY_FAIL`, fails for a quarter of the inputs.
#[derive(Clone, Copy)]
pub struct Work<const ID: u32, const WORDS: usize, const MAY_FAIL: bool = false> {
    /// The number of ticks left, then a payload.
    pub words: [u32; WORDS],
}

impl<const ID: u32, const WORDS: usize, const MAY_FAIL: bool> Work<ID, WORDS, MAY_FAIL> {
    #[inline(always)]
    pub fn new(cx: &Context) -> Self {
        let mut words = [cx.inputs; WORDS];
        words[0] = 1 + (cx.inputs >> (12 + ID % 16)) % 8;
        Self { words }
    }
}

impl<const ID: u32, const WORDS: usize, const MAY_FAIL: bool> Task<&mut Context>
    for Work<ID, WORDS, MAY_FAIL>
{
    #[inline(always)]
    fn tick(&mut self, cx: &mut Context) -> Status {
        let cx = cx.call(ID);
        self.words[0] -= 1;
        if self.words[0] != 0 {
            return Status::Running;
        }
        // A contestant that loses the payload gets a different checksum.
        cx.calls ^= self.words[WORDS - 1];
        if MAY_FAIL && cx.inputs >> 30 == 0 { Status::Failure } else { Status::Success }
    }

    #[inline(always)]
    fn halt(&mut self, cx: &mut Context) {
        cx.halt(ID);
    }
}
