//! The page's files, which the build script embeds.

use super::Request;
use super::http::{Refusal, Response, refuse};

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page_files.rs"));

pub fn answer(request: &Request) -> Result<Response, Refusal> {
    request.require_method("GET")?;
    let path = if request.path == "/" { "/index.html" } else { &request.path };
    let Some(&(_, bytes)) = FILES.iter().find(|(name, _)| *name == path) else {
        return Err(refuse(404, format!("there is nothing at {path}")));
    };
    let media_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("json") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("woff2") => "font/woff2",
        _ => "application/octet-stream",
    };
    Ok(Response { media_type, body: bytes.into() })
}
