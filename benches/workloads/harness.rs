//! Ticks a population of agents, in the same way for every contestant.

use bt_runtime::{Micros, Status};

use crate::leaves::Context;

const TICK_PERIOD: Micros = Micros(10_000);
pub const ROUNDS_PER_REDRAW: usize = 16;
/// Agents are ticked in unrolled batches, which keeps most of the loop's cost out of the figures.
const BATCH: usize = 8;

/// One agent's decision logic, as one contestant writes it.
pub trait Machine: 'static {
    fn new() -> Self;

    /// Implementations are `#[inline(always)]`, so that the harness adds exactly one call.
    fn tick(&mut self, cx: &mut Context, time: Micros) -> Status;
}

/// Enters a generated tree whose only parameter is the context.
macro_rules! impl_machine {
    ($tree:ident) => {
        impl $crate::harness::Machine for $tree {
            fn new() -> Self {
                $tree::new()
            }

            #[inline(always)]
            fn tick(
                &mut self,
                cx: &mut $crate::leaves::Context,
                _: bt_runtime::Micros,
            ) -> bt_runtime::Status {
                $tree::tick(self, cx)
            }
        }
    };
}
pub(crate) use impl_machine;

/// Where the agents' inputs come from.
#[derive(Clone, Copy)]
pub enum Inputs {
    Fixed(u32),
    /// Each agent's own, redrawn every 16 ticks at staggered times.
    Random,
}

/// Hashes of all that a population has done.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Checksum {
    pub calls: u64,
    pub halts: u64,
    pub statuses: u64,
}

/// Says how a contestant's work differs from that of the hand-written machine, if it does.
pub fn compare_checksums(
    generated: Checksum,
    hand: Checksum,
    bonsai: Option<Checksum>,
) -> Result<(), String> {
    let compare = |contestant: &str, found: Checksum| {
        if found == hand {
            return Ok(());
        }
        Err(format!("{contestant} gives {found:x?}, but by hand {hand:x?}"))
    };
    compare("the macro", generated)?;
    // bonsai-bt reports no halts.
    bonsai.map_or(Ok(()), |bonsai| compare("bonsai-bt", Checksum { halts: hand.halts, ..bonsai }))
}

/// Agents of one contestant.
pub trait Population {
    /// Ticks every agent `rounds` times.
    fn run(&mut self, rounds: usize);
    fn checksum(&self) -> Checksum;
}

/// Builds a population of the given size.
pub type Spawn = fn(usize, Inputs) -> Box<dyn Population>;

pub fn spawn<M: Machine>(agents: usize, inputs: Inputs) -> Box<dyn Population> {
    assert!(agents.is_multiple_of(BATCH), "agents come in batches of {BATCH}");
    let mut world =
        World { contexts: Vec::new(), inputs, round: 0, seed: 0x9e37_79b9, statuses: 0 };
    world.contexts =
        (0..agents).map(|_| Context { inputs: world.draw(), ..Context::default() }).collect();
    Box::new(Agents { machines: (0..agents).map(|_| M::new()).collect(), world })
}

struct World {
    contexts: Vec<Context>,
    inputs: Inputs,
    round: usize,
    seed: u32,
    statuses: u64,
}

impl World {
    fn draw(&mut self) -> u32 {
        if let Inputs::Fixed(bits) = self.inputs {
            return bits;
        }
        // Xorshift.
        self.seed ^= self.seed << 13;
        self.seed ^= self.seed >> 17;
        self.seed ^= self.seed << 5;
        self.seed
    }

    #[inline(never)]
    fn run(&mut self, machines: &mut [&mut dyn Tick], rounds: usize) {
        for _ in 0..rounds {
            let time = self.advance();
            let mut statuses = self.statuses;
            let batches = machines.as_chunks_mut::<BATCH>().0.iter_mut();
            for (machines, contexts) in batches.zip(self.contexts.as_chunks_mut::<BATCH>().0) {
                for (machine, cx) in machines.iter_mut().zip(contexts) {
                    statuses = mix(statuses, machine.tick_once(cx, time) as u32);
                }
            }
            self.statuses = statuses;
        }
    }

    /// Starts the next round and gives its time.
    fn advance(&mut self) -> Micros {
        self.round += 1;
        let first = self.round % ROUNDS_PER_REDRAW;
        for agent in (first..self.contexts.len()).step_by(ROUNDS_PER_REDRAW) {
            self.contexts[agent].inputs = self.draw();
        }
        Micros(self.round as u64 * TICK_PERIOD.0)
    }
}

struct Agents<M> {
    machines: Vec<M>,
    world: World,
}

impl<M: Machine> Population for Agents<M> {
    fn run(&mut self, rounds: usize) {
        let mut machines: Vec<&mut dyn Tick> =
            self.machines.iter_mut().map(|machine| machine as &mut dyn Tick).collect();
        self.world.run(&mut machines, rounds);
    }

    fn checksum(&self) -> Checksum {
        let mut sum = Checksum { statuses: self.world.statuses, ..Checksum::default() };
        for cx in &self.world.contexts {
            sum.calls = mix(sum.calls, cx.calls);
            sum.halts = mix(sum.halts, cx.halts);
        }
        sum
    }
}

/// The boundary between the harness and a contestant. Through `dyn`, the loop around it is the
/// same machine code for all of them.
trait Tick {
    fn tick_once(&mut self, cx: &mut Context, time: Micros) -> Status;
}

impl<M: Machine> Tick for M {
    #[inline(never)]
    fn tick_once(&mut self, cx: &mut Context, time: Micros) -> Status {
        self.tick(cx, time)
    }
}

/// The multiplier is odd, so a difference is never shifted out, and small, so it is one `lea`.
pub fn mix(hash: u64, value: u32) -> u64 {
    hash.wrapping_mul(5).wrapping_add(value.into())
}
