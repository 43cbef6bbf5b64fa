//! `--listen`, which a container needs. Linux has more than one loopback address to try it with.

use crate::editor::{Folder, TREES, assert_refused};

#[test]
fn another_address_is_served_and_still_needs_the_token() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&["--listen", "127.0.0.2"]);
    assert!(editor.address.starts_with("127.0.0.2:"), "{}", editor.address);
    assert_eq!(editor.tree("Walk")["file"], "a.rs");
    let request = format!("GET /api/edit/project HTTP/1.0\r\nHost: {}\r\n\r\n", editor.address);
    assert_refused(&editor.exchange(&request), 403, "token");

    let status = |host| editor.exchange(&format!("GET / HTTP/1.0\r\nHost: {host}\r\n\r\n")).status;
    assert_eq!(["192.0.2.7", "other.example"].map(status), [403, 403]);
    // In a container, the page is known by whatever address leads to it.
    let editor = folder.edit(&["--listen", "0.0.0.0"]);
    let status = |host| editor.exchange(&format!("GET / HTTP/1.0\r\nHost: {host}\r\n\r\n")).status;
    assert_eq!(["192.0.2.7", "other.example"].map(status), [200, 403]);
}
