//! `cargo bt view`: serves the debugger's page, and a recording to it.

mod api;
mod guard;
mod http;
mod live;
mod page;
mod session;

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;

use http::{Refusal, Request, Response};
use session::{Session, Shared};

/// Open the debugger in a browser, on a recording or a running program.
#[derive(clap::Args)]
pub struct Arguments {
    /// A recording, or the HOST:PORT on which a program serves one
    #[arg(value_name = "FILE|ADDRESS")]
    source: PathBuf,
    /// The port of the page [default: any free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// The IP address of the page. Whoever can reach it can read the recording and pause the program
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// Print the page's URL without opening a browser
    #[arg(long)]
    no_open: bool,
    /// How much of a running program's history to keep; older ticks are dropped
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    history: u16,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    // Before connecting, which would replace the program's present viewer.
    let wanted = SocketAddr::new(arguments.listen, arguments.port);
    let listener =
        TcpListener::bind(wanted).with_context(|| format!("cannot listen on {wanted}"))?;
    let session = match as_address(&arguments.source) {
        Some(address) => {
            live::connect(address, usize::from(arguments.history).saturating_mul(1 << 20))
                .with_context(|| format!("cannot connect to a program at {address}"))?
        }
        None => Session::replay(&arguments.source)
            .map(|session| Arc::new(Shared::new(session)))
            .with_context(|| format!("cannot open {}", arguments.source.display()))?,
    };

    let url = url_of(listener.local_addr()?);
    writeln!(std::io::stdout(), "{url}").context("cannot print the URL")?;
    if !arguments.no_open {
        // Some launchers return only when the browser closes.
        std::thread::spawn(move || {
            if open::that(&url).is_err() {
                eprintln!("warning: cannot start a browser; open {url} in one");
            }
        });
    }
    let listen = arguments.listen;
    http::serve(&listener, move |request| answer(request, listen, &session))
}

fn answer(request: &Request, listen: IpAddr, session: &Shared) -> Result<Response, Refusal> {
    guard::admit(request, listen)?;
    match request.path.strip_prefix("/api/") {
        Some(endpoint) => api::answer(endpoint, request, &mut session.lock()),
        None => page::answer(request),
    }
}

/// The source as `HOST:PORT`, unless there is a file of that name.
fn as_address(source: &Path) -> Option<&str> {
    let text = source.to_str()?;
    let (host, port) = text.rsplit_once(':')?;
    let plausible = port.parse::<u16>().is_ok() && !host.contains(['/', '\\']);
    (plausible && !source.exists()).then_some(text)
}

fn url_of(mut address: SocketAddr) -> String {
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    format!("http://{address}/")
}
