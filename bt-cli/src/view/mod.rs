//! `cargo bt view`: serves the debugger's page, and a recording to it.

mod agents;
pub mod api;
mod attendance;
pub mod live;
mod program;
mod query;
pub mod session;
mod status;

use std::net::{IpAddr, Ipv4Addr};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use crate::server::http::{self, Refusal, Response, Site};
use crate::server::{self, Request, guard, page};
use session::{Session, Shared};

pub const DEFAULT_HISTORY_MIB: u16 = 256;

/// Open the debugger in a browser, on a recording or a running program.
#[derive(clap::Args)]
pub struct Arguments {
    /// A recording, or the HOST:PORT on which a program serves one, now or later
    #[arg(value_name = "FILE|ADDRESS")]
    source: PathBuf,
    /// The port of the page [default: any free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// The IP address of the page. Whoever can reach it can read the recording and pause the program
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// Print the page's URL without opening a browser
    #[arg(long)]
    no_open: bool,
    /// How much of a running program's history to keep; older ticks are dropped
    #[arg(long, value_name = "MIB", default_value_t = DEFAULT_HISTORY_MIB)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    history: u16,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    // Before connecting, which would replace the program's present viewer.
    let listener = server::listen(arguments.listen, arguments.port)?;
    let session = match as_address(&arguments.source) {
        Some(address) => live::follow(address, arguments.history)
            .with_context(|| format!("cannot connect to a program at {address}"))?,
        None => Session::replay(&arguments.source)
            .map(|session| Arc::new(Shared::new(session)))
            .with_context(|| format!("cannot open {}", arguments.source.display()))?,
    };

    server::announce(&listener, "", !arguments.no_open)?;
    http::serve(&listener, Debugger { listen: arguments.listen, session })
}

struct Debugger {
    listen: IpAddr,
    session: Arc<Shared>,
}

impl Site for Debugger {
    fn admit(&self, head: &Request) -> Result<usize, Refusal> {
        guard::admit(head, self.listen).map(|()| api::MAX_BODY_BYTES)
    }

    fn answer(&self, request: &Request) -> Result<Response, Refusal> {
        match request.path.strip_prefix("/api/") {
            Some(endpoint) => api::answer(endpoint, request, &mut self.session.lock()),
            None => page::answer(request),
        }
    }
}

/// The source as `HOST:PORT`, unless there is a file of that name.
fn as_address(source: &Path) -> Option<&str> {
    let text = source.to_str()?;
    let (host, port) = text.rsplit_once(':')?;
    let plausible = port.parse::<u16>().is_ok() && !host.contains(['/', '\\']);
    (plausible && !source.exists()).then_some(text)
}
