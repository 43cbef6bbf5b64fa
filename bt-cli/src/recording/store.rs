//! All that a recording has said so far, block by block.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use super::block::{Block, Pause, undeclared};
use super::cursor::{Cursor, Parsed, damaged};
use super::heat::Heat;
use super::tick::Tick;
use super::{Agent, Presence, Tree};

/// What an entry in a map is taken to weigh.
const ENTRY_WEIGHT: usize = 64;

/// Roughly the bytes that a recording, or one agent of it, takes.
#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    pub history: usize,
    /// Of trees and agents, without their ticks.
    pub standing: usize,
    /// The part of that for agents which can be forgotten with their last ticks.
    pub departed: usize,
}

impl Weight {
    fn of(agent: &Agent) -> Self {
        let standing = ENTRY_WEIGHT + agent.standing_weight();
        let departed = if agent.presence == Presence::Alive { 0 } else { standing };
        Self { history: agent.history_weight(), standing, departed }
    }

    fn exchange(&mut self, old: Self, new: Self) {
        self.history = self.history - old.history + new.history;
        self.standing = self.standing - old.standing + new.standing;
        self.departed = self.departed - old.departed + new.departed;
    }
}

#[derive(Default)]
pub struct Recording {
    /// Its keys are random, and so tell this recording from any other.
    identity: RandomState,
    /// The program's own name for its run, in a live connection.
    run: Option<u64>,
    /// Each with the number under which it was first declared.
    trees: BTreeMap<u64, (Arc<Tree>, u64)>,
    /// So that a tree with many numbers is kept once.
    first_numbers: HashMap<Arc<Tree>, u64>,
    /// Of all the agents of a tree, by its first number.
    heats: BTreeMap<u64, Heat>,
    agents: BTreeMap<u64, Agent>,
    /// The latest moment.
    now: Option<u64>,
    paused: Option<Pause>,
    pause_count: u64,
    is_replaced: bool,
    /// The agent of each stretch of ticks, oldest first.
    stretches: VecDeque<u64>,
    pub(super) weight: Weight,
}

impl Recording {
    /// Differs from that of any other recording, in this process or another.
    pub fn serial(&self) -> u64 {
        self.identity.hash_one(()) >> 32
    }

    pub fn run(&self) -> Option<u64> {
        self.run
    }

    pub fn tree(&self, number: u64) -> Option<&Tree> {
        self.trees.get(&number).map(|(tree, _)| &**tree)
    }

    pub fn agent(&self, number: u64) -> Option<&Agent> {
        self.agents.get(&number)
    }

    pub fn agents(&self) -> impl Iterator<Item = (u64, &Agent)> {
        self.agents.iter().map(|(&number, agent)| (number, agent))
    }

    pub fn paused(&self) -> Option<Pause> {
        self.paused
    }

    /// In this connection.
    pub fn pause_count(&self) -> u64 {
        self.pause_count
    }

    /// Whether the program has turned to another viewer.
    pub fn is_replaced(&self) -> bool {
        self.is_replaced
    }

    /// The first and last moment of the ticks that are kept.
    pub fn span(&self) -> Option<[u64; 2]> {
        let starts = self.agents.values().filter_map(|it| Some(it.moment_of(it.range()?.0)));
        Some([starts.min()?, self.now?])
    }

    /// Of every agent that has had this one's tree, over dropped ticks too.
    pub fn shared_heat(&self, agent: &Agent) -> Heat {
        let mut heat = self.heats[&agent.first_tree_number].clone();
        let sharers = self.agents.values().filter(|it| Arc::ptr_eq(&it.tree, &agent.tree));
        sharers.for_each(|it| heat.settle(&it.state));
        heat
    }

    /// Goes on with a new connection to the same run.
    pub(super) fn rejoin(&mut self) {
        (self.paused, self.pause_count, self.is_replaced) = (None, 0, false);
        let living = self.agents().filter(|(_, agent)| agent.presence == Presence::Alive);
        for number in living.map(|(number, _)| number).collect::<Vec<_>>() {
            self.change(number, |agent| agent.presence = Presence::Unheard);
        }
    }

    /// Drops the oldest ticks until the rest take about `limit` bytes, or only one stretch is left.
    pub(super) fn trim_history(&mut self, limit: usize) {
        while self.weight.history + self.weight.departed > limit && self.stretches.len() > 1 {
            let Some(number) = self.stretches.pop_front() else { break };
            if self.change(number, Agent::drop_oldest_stretch) == Some(false) {
                self.stretches.push_back(number);
            }
        }
    }

    /// Changes an agent, and forgets it if it has then neither ticks nor a future.
    fn change<T>(&mut self, number: u64, change: impl FnOnce(&mut Agent) -> T) -> Option<T> {
        let agent = self.agents.get_mut(&number)?;
        let old = Weight::of(agent);
        let result = change(agent);
        if agent.presence == Presence::Alive || agent.range().is_some() {
            self.weight.exchange(old, Weight::of(agent));
        } else {
            self.weight.exchange(old, Weight::default());
            self.heats.get_mut(&agent.first_tree_number)?.settle(&agent.state);
            self.agents.remove(&number);
        }
        Some(result)
    }

    /// Takes in one block. A fault leaves the recording as it was.
    pub(super) fn read_block(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        match Block::read(cursor, self)? {
            Block::Tree { number, tree } => self.declare_tree(number, tree)?,
            Block::Agent { number, tree, name } => self.declare_agent(number, tree, name)?,
            Block::Tick { agent, tick } => self.push_tick(agent, &tick)?,
            Block::Paused(pause) => {
                (self.paused, self.pause_count) = (Some(pause), self.pause_count + 1)
            }
            Block::Resumed => self.paused = None,
            // A viewer that joined late may never have heard of it.
            Block::Gone { agent } => {
                let gone = Presence::Gone(self.now.unwrap_or(0));
                self.change(agent, |agent| agent.presence = gone);
            }
            Block::Run(run) => self.run = Some(run),
            Block::Replaced => self.is_replaced = true,
        }
        Ok(())
    }

    fn declare_tree(&mut self, number: u64, tree: Tree) -> Parsed<()> {
        match self.tree(number) {
            Some(known) if *known == tree => return Ok(()),
            Some(_) => return damaged(format!("tree {number} is declared again, differently")),
            None => {}
        }
        let entry = match self.first_numbers.get_key_value(&tree) {
            Some((known, &first)) => (known.clone(), first),
            None => {
                let tree = Arc::new(tree);
                self.weight.standing += tree.weight();
                self.heats.insert(number, Heat::new(&tree));
                self.first_numbers.insert(tree.clone(), number);
                (tree, number)
            }
        };
        self.weight.standing += ENTRY_WEIGHT;
        self.trees.insert(number, entry);
        Ok(())
    }

    fn declare_agent(&mut self, number: u64, tree_number: u64, name: &str) -> Parsed<()> {
        let Some((tree, first_number)) = self.trees.get(&tree_number) else {
            return undeclared("tree", tree_number);
        };
        match self.agent(number) {
            Some(known) if Arc::ptr_eq(&known.tree, tree) && *known.name == *name => {
                self.change(number, |agent| agent.presence = Presence::Alive);
                return Ok(());
            }
            Some(_) => return damaged(format!("agent {number} is declared again, differently")),
            None => {}
        }
        let agent = Agent::new(name, [tree_number, *first_number], tree.clone());
        self.weight.exchange(Weight::default(), Weight::of(&agent));
        self.heats.entry(*first_number).and_modify(|heat| heat.agents += 1);
        self.agents.insert(number, agent);
        Ok(())
    }

    fn push_tick(&mut self, number: u64, tick: &Tick) -> Parsed<()> {
        let Some(agent) = self.agents.get_mut(&number) else { return undeclared("agent", number) };
        let heat = self.heats.get_mut(&agent.first_tree_number).expect("its tree was declared");
        let old = Weight::of(agent);
        if agent.push(tick, &mut self.now, heat)? {
            self.stretches.push_back(number);
        }
        self.weight.exchange(old, Weight::of(agent));
        Ok(())
    }
}
