//! The page's files, embedded so that installing needs nothing but Cargo.

use include_dir::{Dir, include_dir};

use super::Request;
use super::http::{Refusal, Response, refuse};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

pub fn answer(request: &Request) -> Result<Response, Refusal> {
    request.require_method("GET")?;
    let path = if request.path == "/" { "/index.html" } else { &request.path };
    let Some(file) = path.strip_prefix('/').and_then(|name| FILES.get_file(name)) else {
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
    Ok(Response { media_type, body: file.contents().into() })
}
