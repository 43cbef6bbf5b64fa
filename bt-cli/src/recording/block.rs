//! One block of a recording, read and checked against its hash.

use serde::Serialize;

use super::cursor::{Cursor, Parsed, damaged};
use super::tick::Tick;
use super::{Recording, Tree};

#[derive(Clone, Copy, Serialize)]
pub struct Pause {
    pub agent: u64,
    /// The node whose breakpoint was hit.
    node: Option<u32>,
}

pub enum Block<'a> {
    Tree { number: u64, tree: Tree },
    Agent { number: u64, tree: u64, name: &'a str },
    Tick { agent: u64, tick: Tick<'a> },
    Paused(Pause),
    Resumed,
    Gone { agent: u64 },
    Run(u64),
    Replaced,
}

impl<'a> Block<'a> {
    /// The recording says which tree each agent has.
    pub fn read(cursor: &mut Cursor<'a>, recording: &Recording) -> Parsed<Self> {
        let start = cursor.clone();
        let block = Self::read_content(cursor, recording)?;
        if fnv1a(cursor.since(&start)) != u32::from_le_bytes(cursor.array()?) {
            return damaged("a block does not match its hash");
        }
        Ok(block)
    }

    fn read_content(cursor: &mut Cursor<'a>, recording: &Recording) -> Parsed<Self> {
        let tree_of = |agent| match recording.agent(agent) {
            Some(agent) => Ok(&agent.tree),
            None => undeclared("agent", agent),
        };
        Ok(match cursor.byte()? {
            1 => Self::Tree { number: cursor.number()?, tree: Tree::read(cursor)? },
            2 => {
                let (number, tree) = (cursor.number()?, cursor.number()?);
                Self::Agent { number, tree, name: cursor.text()? }
            }
            3 => {
                let agent = cursor.number()?;
                Self::Tick { agent, tick: Tick::read(cursor, tree_of(agent)?)? }
            }
            4 => {
                let agent = cursor.number()?;
                Self::Paused(Pause { agent, node: cursor.link(tree_of(agent)?.node_count())? })
            }
            5 => Self::Resumed,
            6 => Self::Gone { agent: cursor.number()? },
            7 => Self::Run(cursor.number()?),
            8 => Self::Replaced,
            tag => return damaged(format!("{tag} is no kind of block")),
        })
    }
}

pub fn undeclared<T>(what: &str, number: u64) -> Parsed<T> {
    damaged(format!("{what} {number} is used before it is declared"))
}

pub fn fnv1a(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
