//! All that a recording has said so far, block by block.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;

use serde::Serialize;

use super::cursor::{Cursor, Parsed, damaged};
use super::tick::Tick;
use super::{Agent, Tree};

/// What an entry in a map is taken to weigh.
const ENTRY_WEIGHT: usize = 64;

#[derive(Clone, Copy, Serialize)]
pub struct Pause {
    agent: u64,
    /// The node whose breakpoint was hit.
    node: Option<u32>,
}

enum Block<'a> {
    Tree { number: u64, tree: Tree },
    Agent { number: u64, tree: u64, name: &'a str },
    Tick { agent: u64, tick: Tick<'a> },
    Paused(Pause),
    Resumed,
}

#[derive(Default)]
pub struct Recording {
    trees: BTreeMap<u64, Arc<Tree>>,
    /// So that a tree with many numbers is kept once.
    distinct_trees: HashSet<Arc<Tree>>,
    agents: BTreeMap<u64, Agent>,
    paused: Option<Pause>,
    /// The agent of each stretch of ticks, oldest first.
    stretches: VecDeque<u64>,
    history_weight: usize,
    standing_weight: usize,
}

impl Recording {
    pub fn tree(&self, number: u64) -> Option<&Tree> {
        self.trees.get(&number).map(|tree| &**tree)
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

    /// Roughly the bytes taken by trees and agents, without their ticks.
    pub(super) fn standing_weight(&self) -> usize {
        self.standing_weight
    }

    /// Drops the oldest ticks until the rest take about `limit` bytes, or only one stretch is left.
    pub(super) fn trim_history(&mut self, limit: usize) {
        while self.history_weight > limit && self.stretches.len() > 1 {
            let Some(number) = self.stretches.pop_front() else { break };
            let Some(agent) = self.agents.get_mut(&number) else { break };
            self.history_weight -= agent.history_weight();
            if !agent.drop_oldest_stretch() {
                self.stretches.push_back(number);
            }
            self.history_weight += agent.history_weight();
        }
    }

    /// Takes in one block. A fault leaves the recording as it was.
    pub(super) fn read_block(&mut self, cursor: &mut Cursor) -> Parsed<()> {
        let start = cursor.clone();
        let block = self.parse(cursor)?;
        if fnv1a(cursor.since(&start)) != u32::from_le_bytes(cursor.array()?) {
            return damaged("a block does not match its hash");
        }
        match block {
            Block::Tree { number, tree } => self.declare_tree(number, tree)?,
            Block::Agent { number, tree, name } => self.declare_agent(number, tree, name)?,
            Block::Tick { agent, tick } => self.push_tick(agent, &tick)?,
            Block::Paused(pause) => self.paused = Some(pause),
            Block::Resumed => self.paused = None,
        }
        Ok(())
    }

    fn parse<'a>(&self, cursor: &mut Cursor<'a>) -> Parsed<Block<'a>> {
        let tree_of = |agent| match self.agent(agent) {
            Some(agent) => Ok(&agent.tree),
            None => undeclared("agent", agent),
        };
        Ok(match cursor.byte()? {
            1 => Block::Tree { number: cursor.number()?, tree: Tree::read(cursor)? },
            2 => {
                let (number, tree) = (cursor.number()?, cursor.number()?);
                Block::Agent { number, tree, name: cursor.text()? }
            }
            3 => {
                let agent = cursor.number()?;
                Block::Tick { agent, tick: Tick::read(cursor, tree_of(agent)?)? }
            }
            4 => {
                let agent = cursor.number()?;
                Block::Paused(Pause { agent, node: cursor.link(tree_of(agent)?.node_count())? })
            }
            5 => Block::Resumed,
            tag => return damaged(format!("{tag} is no kind of block")),
        })
    }

    fn declare_tree(&mut self, number: u64, tree: Tree) -> Parsed<()> {
        match self.tree(number) {
            Some(known) if *known == tree => return Ok(()),
            Some(_) => return damaged(format!("tree {number} is declared again, differently")),
            None => {}
        }
        let tree = self.distinct_trees.get(&tree).cloned().unwrap_or_else(|| Arc::new(tree));
        if self.distinct_trees.insert(tree.clone()) {
            self.standing_weight += tree.weight();
        }
        self.standing_weight += ENTRY_WEIGHT;
        self.trees.insert(number, tree);
        Ok(())
    }

    fn declare_agent(&mut self, number: u64, tree_number: u64, name: &str) -> Parsed<()> {
        let Some(tree) = self.trees.get(&tree_number) else {
            return undeclared("tree", tree_number);
        };
        match self.agent(number) {
            Some(known) if Arc::ptr_eq(&known.tree, tree) && *known.name == *name => return Ok(()),
            Some(_) => return damaged(format!("agent {number} is declared again, differently")),
            None => {}
        }
        let agent = Agent::new(name, tree_number, tree.clone());
        self.standing_weight += ENTRY_WEIGHT + agent.standing_weight();
        self.agents.insert(number, agent);
        Ok(())
    }

    fn push_tick(&mut self, number: u64, tick: &Tick) -> Parsed<()> {
        let Some(agent) = self.agents.get_mut(&number) else { return undeclared("agent", number) };
        let (history, standing) = (agent.history_weight(), agent.standing_weight());
        if agent.push(tick)? {
            self.stretches.push_back(number);
        }
        self.history_weight = self.history_weight - history + agent.history_weight();
        self.standing_weight = self.standing_weight - standing + agent.standing_weight();
        Ok(())
    }
}

fn undeclared<T>(what: &str, number: u64) -> Parsed<T> {
    damaged(format!("{what} {number} is used before it is declared"))
}

pub(super) fn fnv1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
