//! Whom the server answers, and how.

use std::path::Path;

use crate::fixture;
use crate::viewer::Viewer;

#[test]
fn only_its_own_host_is_answered() {
    let viewer = fixture::view();
    let port = viewer.address.strip_prefix("127.0.0.1:").expect("it listens on loopback");
    for (host, status) in [
        ("127.0.0.1", 200),
        ("localhost", 200),
        ("[::1]", 200),
        ("other.example", 403),
        ("localhost.other.example", 403),
        ("127.0.0.1.other.example", 403),
        ("192.0.2.1", 403),
        ("", 403),
    ] {
        let request = format!("GET /api/session HTTP/1.0\r\nHost: {host}:{port}\r\n\r\n");
        assert_eq!(viewer.exchange(&request).status, status, "{host}");
    }
    assert_eq!(viewer.exchange("GET / HTTP/1.0\r\n\r\n").status, 403);
}

#[test]
fn other_origins_are_refused() {
    let viewer = fixture::view();
    for (header, status) in [
        (&*format!("Origin: http://{}", viewer.address), 200),
        ("Sec-Fetch-Site: same-origin", 200),
        ("Sec-Fetch-Site: none", 200),
        ("Origin: http://other.example", 403),
        ("Origin: http://127.0.0.1:1", 403),
        ("Origin: null", 403),
        ("Sec-Fetch-Site: cross-site", 403),
        ("Sec-Fetch-Site: same-site", 403),
    ] {
        let reply = viewer.request("GET /api/session", &format!("{header}\r\n"), "");
        assert_eq!(reply.status, status, "{header}");
        assert!(!reply.head.contains("Access-Control"));
    }
}

#[test]
fn a_wrong_request_gets_its_cause() {
    let viewer = fixture::view();
    let (json, pause) = ("Content-Type: application/json\r\n", r#"{"do":"pause"}"#);
    let (long_header, long_body) = (format!("A: {}\r\n", "a".repeat(70_000)), " ".repeat(5000));
    for (line, headers, body, status, cause) in [
        ("GET /api/command", json, pause, 405, "needs POST"),
        ("POST /api/session", json, "", 405, "needs GET"),
        ("POST /api/command", "Content-Type: text/plain\r\n", pause, 415, "application/json"),
        ("POST /api/command", json, r#"{"do":"fly"}"#, 400, "fly"),
        ("POST /api/command", json, pause, 409, "running program"),
        ("POST /api/command", json, &long_body, 413, "4096 bytes"),
        ("POST /api/command", "Transfer-Encoding: chunked\r\n", "", 411, "Content-Length"),
        ("GET /", &long_header, "", 431, "too large"),
        ("GET /", "Host: localhost\r\n", "", 400, "twice"),
        ("no such thing", "", "", 400, "not HTTP"),
        ("GET /../../Cargo.toml", "", "", 404, "nothing at"),
        ("GET /api/other", "", "", 404, "nothing at /api/other"),
        ("GET /api/tree?id=9", "", "", 404, "no tree 9"),
        ("GET /api/frame?agent=9&tick=0", "", "", 404, "no agent 9"),
        ("GET /api/frame?agent=0", "", "", 400, "`tick` is missing"),
        ("GET /api/frame?agent=0&tick=1.5", "", "", 400, "`tick` must be a whole number"),
        ("GET /api/timeline?agent=0&buckets=0", "", "", 400, "from 1 to 2000"),
        ("GET /api/timeline?agent=0&buckets=2001", "", "", 400, "from 1 to 2000"),
    ] {
        let reply = viewer.request(line, headers, body);
        assert_eq!(reply.status, status, "{line}");
        assert!(reply.json()["error"].as_str().unwrap().contains(cause), "{}", reply.json());
    }
}

#[test]
fn a_connection_takes_several_requests() {
    let start = "GET /api/session HTTP/1.1\r\nHost: localhost\r\n";
    let reply = fixture::view().exchange(&format!("{start}\r\n{start}Connection: close\r\n\r\n"));
    assert_eq!(String::from_utf8(reply.body).unwrap().matches("version-1.btr").count(), 2);
}

#[test]
fn the_page_is_embedded_under_a_strict_policy() {
    let reply = fixture::view().request("GET /", "", "");
    let index = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page/index.html");
    assert_eq!(reply.body, std::fs::read(index).unwrap());
    for expected in ["text/html", "default-src 'none'", "frame-ancestors 'none'", "nosniff"] {
        assert!(reply.head.contains(expected), "{}", reply.head);
    }
    assert!(!reply.head.contains("unsafe"));
}

#[test]
fn a_port_that_is_taken_is_named() {
    let first = fixture::view();
    let (_, port) = first.address.split_once(':').unwrap();
    let error = Viewer::start(&[fixture::PATH, "--port", port]).err().unwrap();
    assert!(error.contains(&format!("cannot listen on {}", first.address)), "{error}");
}
