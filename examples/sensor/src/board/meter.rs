//! Measures wake-ups, polls and the stack.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use cortex_m_rt::STACK_PAINT_VALUE;

use crate::log::log_figure;

static WAKE_UPS: AtomicU32 = AtomicU32::new(0);
static POLLS: AtomicU32 = AtomicU32::new(0);
static COUNTED_TASK: AtomicU32 = AtomicU32::new(0);

pub fn count_wake_up() {
    increment(&WAKE_UPS);
}

pub fn count_polls_of(task: u32) {
    COUNTED_TASK.store(task, Relaxed);
}

pub fn report() {
    // First, so that printing the others does not add to it.
    log_figure("stack", peak_stack());
    log_figure("wake-ups", WAKE_UPS.load(Relaxed));
    log_figure("polls", POLLS.load(Relaxed));
}

/// A Cortex-M0 has no `fetch_add`, and no interrupt counts.
fn increment(counter: &AtomicU32) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}

/// cortex-m-rt paints the stack at reset, so this looks for the deepest word that has changed.
fn peak_stack() -> u32 {
    unsafe extern "C" {
        static _stack_start: u32;
        static _stack_end: u32;
    }
    let mut word = &raw const _stack_end;
    // SAFETY: this reads aligned RAM, and stops at the frames that are in use at the latest.
    while unsafe { word.read_volatile() } == STACK_PAINT_VALUE {
        word = word.wrapping_add(1);
    }
    ((&raw const _stack_start).addr() - word.addr()) as u32
}

#[unsafe(no_mangle)]
fn _embassy_trace_task_exec_begin(_executor: u32, task: u32) {
    if task == COUNTED_TASK.load(Relaxed) {
        increment(&POLLS);
    }
}

// Embassy's `trace` feature needs every hook to exist.

#[unsafe(no_mangle)]
fn _embassy_trace_task_exec_end(_executor: u32, _task: u32) {}

#[unsafe(no_mangle)]
fn _embassy_trace_task_new(_executor: u32, _task: u32) {}

#[unsafe(no_mangle)]
fn _embassy_trace_task_end(_executor: u32, _task: u32) {}

#[unsafe(no_mangle)]
fn _embassy_trace_task_ready_begin(_executor: u32, _task: u32) {}

#[unsafe(no_mangle)]
fn _embassy_trace_poll_start(_executor: u32) {}

#[unsafe(no_mangle)]
fn _embassy_trace_executor_idle(_executor: u32) {}
