//! Keeps other sites, open in the same browser, away from the server.

use std::net::IpAddr;

use super::Request;
use super::http::{Refusal, refuse};

pub fn admit(request: &Request, listen: IpAddr) -> Result<(), Refusal> {
    let host = request.header("host").unwrap_or_default();
    if !is_own_host(host, listen) {
        let cause =
            format!("the Host `{host}` is refused; use localhost or the server's IP address");
        return Err(refuse(403, cause));
    }
    match (request.header("origin"), request.header("sec-fetch-site")) {
        (Some(origin), _) if origin.strip_prefix("http://") != Some(host) => {
            Err(refuse(403, format!("the Origin `{origin}` is refused")))
        }
        (_, None | Some("same-origin" | "none")) => Ok(()),
        _ => Err(refuse(403, "a request from another site is refused; enter the URL directly")),
    }
}

/// Any name but `localhost` could be one that a site has pointed here (DNS rebinding). The port is
/// free to differ, as it does through a tunnel.
fn is_own_host(host: &str, listen: IpAddr) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let unbracketed = name.strip_prefix('[').and_then(|name| name.strip_suffix(']'));
    match unbracketed.unwrap_or(name).parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || address == listen || listen.is_unspecified(),
        Err(_) => name.eq_ignore_ascii_case("localhost"),
    }
}
