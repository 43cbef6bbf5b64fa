//! The web server of the debugger and the editor.

pub mod guard;
pub mod http;
pub mod page;
mod request;

use std::io::Write;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};

use anyhow::Context;

pub use request::Request;

pub fn listen(address: IpAddr, port: u16) -> anyhow::Result<TcpListener> {
    let wanted = SocketAddr::new(address, port);
    TcpListener::bind(wanted).with_context(|| format!("cannot listen on {wanted}"))
}

/// Prints the URL of a page, and with `open` shows it in a browser.
pub fn announce(listener: &TcpListener, page: &str, open: bool) -> anyhow::Result<()> {
    let mut address = listener.local_addr()?;
    match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => address.set_ip(Ipv4Addr::LOCALHOST.into()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => address.set_ip(Ipv6Addr::LOCALHOST.into()),
        _ => {}
    }
    let url = format!("http://{address}/{page}");
    writeln!(std::io::stdout(), "{url}").context("cannot print the URL")?;
    if open {
        // Some launchers return only when the browser closes.
        std::thread::spawn(move || {
            if open::that(&url).is_err() {
                eprintln!("warning: cannot start a browser; open {url} in one");
            }
        });
    }
    Ok(())
}
