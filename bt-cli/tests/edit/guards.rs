//! Whom the editor answers, and what it will not write.

use serde_json::json;

use crate::editor::{Folder, TREES, assert_refused, column, new_tree};

#[test]
fn every_route_needs_this_runs_token() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let (editor, other) = (folder.edit(&[]), folder.edit(&[]));
    assert!(editor.address.starts_with("127.0.0.1:"));
    assert_eq!(editor.token.len(), 32);
    let body = editor.edited("Walk", 0, "()").to_string();
    let tokens = ["", &other.token, &editor.token[..31], &format!("{}0", editor.token)];
    let headers = tokens.map(|token| format!("X-Bt-Token: {token}\r\n"));
    for header in headers.iter().map(String::as_str).chain([""]) {
        for line in [
            "GET /api/edit/project",
            "POST /api/edit/save",
            "GET /api/edit/unsaved",
            "POST /api/edit/keep",
            "POST /api/edit/rename",
            "POST /api/edit/delete",
            "POST /api/edit/restore",
            "GET /api/session",
        ] {
            let request = format!(
                "{line} HTTP/1.0\r\nHost: localhost\r\n{header}Content-Type: application/json\r\n\
                 Content-Length: {}\r\n\r\n{body}",
                body.len()
            );
            assert_refused(&editor.exchange(&request), 403, "token");
        }
    }
    assert_eq!(folder.read("a.rs"), TREES);
    assert_eq!(editor.exchange("GET / HTTP/1.0\r\nHost: localhost\r\n\r\n").status, 200);
}

#[test]
fn the_token_does_not_let_another_site_in() {
    let folder = Folder::with(&[]);
    let editor = folder.edit(&[]);
    for (headers, cause) in [
        ("Host: other.example", "Host"),
        ("Host: localhost\r\nOrigin: http://other.example", "Origin"),
        ("Host: localhost\r\nSec-Fetch-Site: same-site", "another site"),
    ] {
        let start = format!("GET /api/edit/project HTTP/1.0\r\nX-Bt-Token: {}", editor.token);
        assert_refused(&editor.exchange(&format!("{start}\r\n{headers}\r\n\r\n")), 403, cause);
    }
}

#[test]
fn only_existing_rust_files_under_the_path_are_written() {
    let files = ["in/a.rs", "in/b.rs", "in/notes.txt", "in/.hidden/c.rs", "out.rs", "in2/d.rs"];
    let folder = Folder::with(&files.map(|name| (name, TREES)));
    let (editor, absolute) = (folder.edit(&["in"]), folder.path("out.rs"));
    let absolute = absolute.to_str().unwrap();
    for name in ["../out.rs", "../in2/d.rs", absolute, "notes.txt", ".hidden/c.rs", "new.rs", ""] {
        assert_refused(&editor.post("save", &new_tree(name, "New")), 404, "not one of the Rust");
        let mut tree = editor.edited("Walk", 0, "()");
        tree["id"] = tree["id"].as_str().unwrap().replace("a.rs", name).into();
        assert_eq!(editor.fetch(&tree["id"]).status, 404);
        assert_eq!(editor.post("save", &tree).json(), json!({"conflict": null}));
    }
    let on_one_file = folder.edit(&["in/a.rs"]);
    assert_eq!(on_one_file.get("edit/project")["files"], json!(["a.rs"]));
    assert_refused(&on_one_file.post("save", &new_tree("b.rs", "New")), 404, "b.rs");
    assert!(files.iter().all(|name| folder.read(name) == TREES));
    assert!(!folder.path("in/new.rs").exists());
}

#[test]
fn vendored_crates_and_build_output_are_neither_listed_nor_written() {
    let folder = Folder::with(&[
        ("deps/dep/.cargo-checksum.json", ""),
        ("deps/dep/lib.rs", TREES),
        ("out/CACHEDIR.TAG", ""),
        ("out/built.rs", TREES),
        ("src/vendor/mod.rs", TREES),
    ]);
    let editor = folder.edit(&[]);
    assert_eq!(editor.get("edit/project")["files"], json!(["src/vendor/mod.rs"]));
    for name in ["deps/dep/lib.rs", "out/built.rs"] {
        assert_refused(&editor.post("save", &new_tree(name, "New")), 404, "not one of the Rust");
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_to_a_rust_file_under_the_path() {
    let files = ["in/real.rs", "in/notes.txt", "in2/out.rs"];
    let folder = Folder::with(&files.map(|name| (name, TREES)));
    for (link, target) in [
        ("in/away.rs", "../in2/out.rs"),
        ("in/folder", "../in2"),
        ("in/text.rs", "notes.txt"),
        ("in/within.rs", "real.rs"),
        ("door", "in"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let editor = folder.edit(&["door"]);
    assert_eq!(editor.get("edit/project")["files"], json!(["real.rs", "within.rs"]));
    assert_refused(&editor.post("save", &editor.edited("Walk", 0, "()")), 403, "away.rs is a link");
    assert_refused(&editor.post("save", &new_tree("text.rs", "New")), 403, "text.rs is a link");
    assert_refused(&editor.post("save", &new_tree("folder/out.rs", "New")), 404, "out.rs");
    assert!(files.iter().all(|name| folder.read(name) == TREES));

    editor.save(&new_tree("within.rs", "New"));
    assert!(folder.path("in/within.rs").is_symlink());
    assert!(folder.read("in/real.rs").contains("tree New"));
}

#[test]
fn a_wrong_request_gets_its_cause() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    let unversioned = json!({"id": editor.tree("Walk")["id"], "draft": {}}).to_string();
    for (method, endpoint, body, status, cause) in [
        ("GET", "edit/save", "", 405, "needs POST"),
        ("POST", "edit/project", "", 405, "needs GET"),
        ("GET", "edit/keep", "", 405, "needs POST"),
        ("POST", "edit/unsaved", "", 405, "needs GET"),
        ("GET", "edit/tree", "", 400, "`id` is missing"),
        ("GET", "edit/other", "", 404, "nothing at /api/edit/other"),
        ("POST", "edit/save", "{", 400, "EOF"),
        ("POST", "edit/save", r#"{"file":"a.rs"}"#, 400, "missing field `draft`"),
        ("POST", "edit/save", r#"{"draft":{}}"#, 400, "`id`"),
        ("POST", "edit/save", &unversioned, 400, "`version` is missing"),
        ("POST", "edit/restart", "{}", 409, "--run"),
        ("POST", "edit/restart", r#"{"command":"true"}"#, 400, "unknown field `command`"),
        ("GET", "session", "", 404, "no program is attached"),
    ] {
        assert_refused(&editor.request(method, endpoint, body), status, cause);
    }
    assert_eq!(column(&editor.get("edit/project")["trees"], "name"), json!(["Walk", "Rest"]));
}

#[test]
fn a_wrong_command_line_gets_its_cause() {
    let folder = Folder::with(&[("notes.txt", TREES)]);
    for (arguments, cause) in [
        (&["missing"][..], "cannot read missing"),
        (&["notes.txt"], "notes.txt is neither a Rust file nor a folder"),
        (&["--attach", "7878"], "expected HOST:PORT"),
    ] {
        let output = folder.command(arguments).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
