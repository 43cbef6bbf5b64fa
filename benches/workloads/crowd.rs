//! The crowd workload: the mixed tree for a whole `Vec` of agents, on one thread or several.
//!
//! Unlike [`crate::harness`], it ticks without `dyn` and draws each agent's inputs from its index,
//! so that the agents can be shared out among threads in any way.

use bt_runtime::Micros;
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::harness::{Checksum, Machine, ROUNDS_PER_REDRAW, mix};
use crate::leaves::Context;
use crate::trees::mixed;

pub type Generated = mixed::generated::Crowd;
pub type Hand = mixed::hand::Selector;
pub type Bonsai = mixed::bonsai::Selector;

/// The fewest agents that a thread takes at once.
const CHUNK: usize = 256;

/// What the benchmark keeps for each agent, whichever the contestant.
pub struct Record {
    cx: Context,
    statuses: u32,
}

pub struct Crowd<M> {
    machines: Vec<M>,
    records: Vec<Record>,
    round: usize,
}

impl<M: Machine + Send> Crowd<M> {
    pub fn new(agents: usize) -> Self {
        let record = |agent| Record {
            cx: Context { inputs: draw(agent, 0), ..Context::default() },
            statuses: 0,
        };
        Self {
            machines: (0..agents).map(|_| M::new()).collect(),
            records: (0..agents).map(record).collect(),
            round: 0,
        }
    }

    /// Ticks every agent `rounds` times in a plain loop.
    pub fn run(&mut self, rounds: usize) {
        for _ in 0..rounds {
            self.round += 1;
            tick_agents(0, &mut self.machines, &mut self.records, self.round);
        }
    }

    /// The same through rayon. As with a game's frames, a round ends before the next begins.
    pub fn run_on(&mut self, pool: &ThreadPool, rounds: usize) {
        pool.install(|| {
            for _ in 0..rounds {
                self.round += 1;
                let machines = self.machines.par_chunks_mut(CHUNK);
                machines.zip(self.records.par_chunks_mut(CHUNK)).enumerate().for_each(
                    |(chunk, (machines, records))| {
                        tick_agents(chunk * CHUNK, machines, records, self.round);
                    },
                );
            }
        });
    }

    pub fn checksum(&self) -> Checksum {
        self.records.iter().fold(Checksum::default(), |sum, record| Checksum {
            calls: mix(sum.calls, record.cx.calls),
            halts: mix(sum.halts, record.cx.halts),
            statuses: mix(sum.statuses, record.statuses),
        })
    }
}

/// Not inlined, so that one thread and several run the same machine code.
#[inline(never)]
fn tick_agents<M: Machine>(first: usize, machines: &mut [M], records: &mut [Record], round: usize) {
    for (agent, (machine, record)) in (first..).zip(machines.iter_mut().zip(records)) {
        if (agent + round).is_multiple_of(ROUNDS_PER_REDRAW) {
            record.cx.inputs = draw(agent, round);
        }
        // The mixed tree has no clock.
        let status = machine.tick(&mut record.cx, Micros(0));
        record.statuses = mix(record.statuses.into(), status as u32) as u32;
    }
}

/// A hash of the agent and the round.
pub fn draw(agent: usize, round: usize) -> u32 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let bits = ((round as u64) << 32 | agent as u64).wrapping_mul(ODD);
    ((bits ^ bits >> 32).wrapping_mul(ODD) >> 32) as u32
}
