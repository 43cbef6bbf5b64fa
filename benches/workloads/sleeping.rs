//! The sleeping crowd: agents that mostly wait, ticked in every frame or only when they are due.

use std::hint::black_box;

use bt_runtime::alarm::{Alarm, Due};
use bt_runtime::{Micros, Task, behavior_tree};
use rayon::ThreadPool;
use rayon::prelude::*;

use crate::crowd::draw;
use crate::harness::mix;

/// At 60 frames a second.
pub const FRAME: Micros = Micros(16_667);
/// By this time the agents' beats are out of step, so every frame has the same amount to do.
const START: Micros = Micros::from_secs(3_600);
const FRAMES_PER_REDRAW: usize = 1_000;
/// The fewest agents that a thread takes at once.
pub const CHUNK: usize = 16_384;

/// How many times a guard reads its input. Two heavy guards take about 200 instructions.
pub const LIGHT: u32 = 1;
pub const HEAVY: u32 = 45;

/// All that an agent has besides its tree.
pub struct Body<const READS: u32> {
    inputs: u32,
    /// Microseconds from one beat to the next.
    period: u32,
    /// A hash of when it has acted.
    deeds: u32,
}

impl<const READS: u32> Body<READS> {
    /// True if any of the `bits` is set. A guard leaves no trace, since a sleeper makes fewer tests.
    #[inline(always)]
    fn senses(&self, bits: u32) -> bool {
        // The reads are independent, since a chain would make polling slower than its length suggests.
        (1..READS).fold(self.inputs, |seen, _| seen & black_box(self.inputs)) & bits != 0
    }

    /// A sleeper starts its next wait in the frame in which it acts, and a polled agent one frame
    /// later. Both wait for the same beat, so they act in the same frames.
    #[inline(always)]
    fn until_beat(&self, now: Micros) -> Micros {
        let period = u64::from(self.period);
        Micros(period - now.0 % period)
    }

    #[inline(always)]
    fn act(&mut self, now: Micros) {
        self.deeds = mix(self.deeds.into(), now.0 as u32) as u32;
    }
}

behavior_tree! {
    #[derive(Clone)]
    tree Villager<const READS: u32>(body: &mut Body<READS>, time: &Micros) {
        clock = *time;

        forever {
            guard(body.senses(0x1f)) {
                guard(body.senses(0x1f << 5)) { wait(body.until_beat(now)), action(body.act(now)) }
            }
        }
    }
}

struct Agent<const READS: u32> {
    tree: Villager<READS>,
    body: Body<READS>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Schedule {
    /// A plain `tick` of every agent in every frame.
    Polled,
    Sleeping,
}

pub struct Crowd<const READS: u32> {
    agents: Vec<Agent<READS>>,
    /// Empty if the crowd is polled.
    dues: Vec<Due>,
    frame: usize,
}

impl<const READS: u32> Crowd<READS> {
    pub fn new(agents: usize, schedule: Schedule) -> Self {
        let agent = |index| {
            let period = 750_000 + draw(index, u32::MAX as usize) % 500_000;
            Agent { tree: Villager::new(), body: Body { inputs: draw(index, 0), period, deeds: 0 } }
        };
        let dues = vec![Due::default(); if schedule == Schedule::Polled { 0 } else { agents }];
        Self { agents: (0..agents).map(agent).collect(), dues, frame: 0 }
    }

    /// Runs one frame, on this thread if there is no pool, and gives how many agents it ticked.
    pub fn run_frame(&mut self, pool: Option<&ThreadPool>) -> usize {
        self.frame += 1;
        let Self { agents, dues, frame } = self;
        let poll = |(chunk, agents)| poll_chunk(chunk * CHUNK, agents, *frame);
        let visit = |(chunk, (agents, dues))| visit_chunk(chunk * CHUNK, agents, dues, *frame);
        match (pool, dues.is_empty()) {
            (None, true) => agents.chunks_mut(CHUNK).enumerate().map(poll).sum(),
            (None, false) => {
                agents.chunks_mut(CHUNK).zip(dues.chunks_mut(CHUNK)).enumerate().map(visit).sum()
            }
            (Some(pool), true) => {
                pool.install(|| agents.par_chunks_mut(CHUNK).enumerate().map(poll).sum())
            }
            (Some(pool), false) => pool.install(|| {
                let chunks = agents.par_chunks_mut(CHUNK).zip(dues.par_chunks_mut(CHUNK));
                chunks.enumerate().map(visit).sum()
            }),
        }
    }

    /// A hash of the frames in which each agent has acted.
    pub fn checksum(&self) -> u64 {
        self.agents.iter().fold(0, |sum, agent| mix(sum, agent.body.deeds))
    }
}

#[inline(never)]
fn poll_chunk<const READS: u32>(first: usize, agents: &mut [Agent<READS>], frame: usize) -> usize {
    for (index, inputs) in redrawn(first, agents.len(), frame) {
        agents[index].body.inputs = inputs;
    }
    let now = time_of(frame);
    for Agent { tree, body } in agents.iter_mut() {
        tree.tick(body, &now);
    }
    agents.len()
}

#[inline(never)]
fn visit_chunk<const READS: u32>(
    first: usize,
    agents: &mut [Agent<READS>],
    dues: &mut [Due],
    frame: usize,
) -> usize {
    for (index, inputs) in redrawn(first, agents.len(), frame) {
        agents[index].body.inputs = inputs;
        dues[index].wake();
    }
    let now = time_of(frame);
    let mut found = Vec::with_capacity(CHUNK / 32);
    found.extend(Due::among(dues, now));
    // Reading them all first lets their cache misses overlap. An agent may span two cache lines.
    for (index, _) in &found {
        let Agent { tree, body } = &agents[*index];
        black_box((tree.clone(), body.inputs));
    }
    for (index, due) in &mut found {
        let Agent { tree, body } = &mut agents[*index];
        due.tick(now, Alarm::new(Micros(1)), |alarm| tree.tick_with_alarm((body, &now), alarm));
    }
    found.len()
}

/// The agents of a chunk whose inputs change in this frame, and their new inputs.
fn redrawn(first: usize, agents: usize, frame: usize) -> impl Iterator<Item = (usize, u32)> {
    let skipped = FRAMES_PER_REDRAW - 1 - (first + frame) % FRAMES_PER_REDRAW;
    (skipped..agents).step_by(FRAMES_PER_REDRAW).map(move |i| (i, draw(first + i, frame)))
}

fn time_of(frame: usize) -> Micros {
    START + Micros(frame as u64 * FRAME.0)
}
