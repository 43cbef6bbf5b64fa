//! The last lines that a program printed, and the address that it announced in them.

use std::collections::VecDeque;
use std::net::SocketAddr;

const MAX_LINES: usize = 200;
const MAX_LINE_CHARS: usize = 1000;

#[derive(Default)]
pub struct Output {
    lines: VecDeque<String>,
    /// From its latest `cargo bt view HOST:PORT`.
    pub address: Option<SocketAddr>,
}

impl Output {
    pub fn push(&mut self, line: &str) {
        self.address = announced(line).or(self.address);
        if self.lines.len() == MAX_LINES {
            self.lines.pop_front();
        }
        self.lines.push_back(line.trim_end().chars().take(MAX_LINE_CHARS).collect());
    }

    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }
}

/// Output may repeat anybody's text, so it can name only this machine.
fn announced(line: &str) -> Option<SocketAddr> {
    let (_, rest) = line.split_once("cargo bt view ")?;
    let is_part = |it: char| it.is_ascii_alphanumeric() || ".:[]".contains(it);
    let word = rest.split(|it| !is_part(it)).next()?.trim_end_matches(['.', ':']);
    let address: SocketAddr = word.replacen("localhost:", "127.0.0.1:", 1).parse().ok()?;
    address.ip().is_loopback().then_some(address)
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_loopback_address_is_taken() {
        for (line, address) in [
            ("Watch with: cargo bt view 127.0.0.1:7878\r\n", Some("127.0.0.1:7878")),
            ("Run `cargo bt view [::1]:80` now", Some("[::1]:80")),
            ("Run cargo bt view localhost:81.", Some("127.0.0.1:81")),
            ("cargo bt view 192.0.2.1:7878", None),
            ("cargo bt view 0.0.0.0:7878", None),
            ("cargo bt view localhost.example:7878", None),
            ("cargo bt view run.btr", None),
            ("listening on 127.0.0.1:7878", None),
        ] {
            assert_eq!(super::announced(line).map(|it| it.to_string()).as_deref(), address);
        }
    }
}
