//! The parameters of a request.

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use crate::recording::{Agent, Recording, Subject};
use crate::server::Request;
use crate::server::http::{Refusal, refuse};

const MAX_BUCKETS: u64 = 2000;

pub struct Query<'a>(pub &'a Request);

impl Query<'_> {
    pub fn number(&self, name: &str) -> Result<Option<u64>, Refusal> {
        let Some(text) = self.0.parameter(name) else { return Ok(None) };
        let parsed = match name {
            // Ticks are clamped, so a step back from tick 0 is no error.
            "tick" => text.parse::<i128>().map(|tick| tick.clamp(0, u64::MAX.into()) as u64),
            _ => text.parse(),
        };
        parsed
            .map(Some)
            .map_err(|_| refuse(400, format!("`{name}` must be a whole number: {text}")))
    }

    pub fn required(&self, name: &str) -> Result<u64, Refusal> {
        self.number(name)?.ok_or_else(|| refuse(400, format!("`{name}` is missing")))
    }

    pub fn choice<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Refusal> {
        let choice =
            self.0.parameter(name).map(|text| T::deserialize(StrDeserializer::<Error>::new(&text)));
        choice.transpose().map_err(|error| refuse(400, format!("`{name}` is wrong: {error}")))
    }

    /// Text to look for, in lower case.
    pub fn search(&self) -> String {
        self.0.parameter("text").unwrap_or_default().trim().to_lowercase()
    }

    pub fn says(&self, name: &str, value: &str) -> bool {
        self.0.parameter(name).is_some_and(|it| it == value)
    }

    pub fn buckets(&self) -> Result<u64, Refusal> {
        match self.required("buckets")? {
            buckets @ 1..=MAX_BUCKETS => Ok(buckets),
            _ => Err(refuse(400, format!("`buckets` must be from 1 to {MAX_BUCKETS}"))),
        }
    }

    pub fn node(&self, agent: &Agent) -> Result<Option<u32>, Refusal> {
        self.index("node", agent.tree.node_count())
    }

    pub fn subject(&self, agent: &Agent) -> Result<Subject, Refusal> {
        let field = self.index("field", agent.tree.field_count())?.map(Subject::Field);
        Ok(self.node(agent)?.map(Subject::Node).or(field).unwrap_or(Subject::Tree))
    }

    fn index(&self, name: &str, count: u32) -> Result<Option<u32>, Refusal> {
        match self.number(name)? {
            Some(id) if id >= count.into() => {
                Err(refuse(404, format!("that agent has no {name} {id}")))
            }
            id => Ok(id.map(|id| id as u32)),
        }
    }
}

pub fn agent(recording: &Recording, id: u64) -> Result<&Agent, Refusal> {
    recording.agent(id).ok_or_else(|| refuse(404, format!("there is no agent {id}")))
}
