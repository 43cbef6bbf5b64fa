//! The secret that tells the page which was opened from any other client.

use std::fmt;

use anyhow::anyhow;
use subtle::ConstantTimeEq;

use crate::server::Request;
use crate::server::http::{Refusal, refuse};

pub struct Token(String);

impl Token {
    pub fn new() -> anyhow::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a token: {error}"))?;
        Ok(Self(format!("{:032x}", u128::from_le_bytes(bytes))))
    }

    pub fn require(&self, request: &Request) -> Result<(), Refusal> {
        let given = request.header("x-bt-token").unwrap_or_default();
        if given.as_bytes().ct_eq(self.0.as_bytes()).into() {
            return Ok(());
        }
        Err(refuse(403, "the token is missing or wrong; open the URL that `cargo bt edit` printed"))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
