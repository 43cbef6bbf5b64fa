//! The processes that the editor starts and stops.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;

use crate::editor::{Editor, Folder, TREES, accepted, text};
use crate::viewer::wait_for;

/// Prints the id of a grandchild that ignores the request to end.
const STUBBORN: &str = r#"sh -c 'trap "" TERM; echo $$; exec sleep 600' & wait"#;

fn is_alive(id: &str) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", id.trim())).is_ok_and(|stat| !stat.contains(") Z "))
}

fn wait_for_end(id: &str) {
    wait_for("a process to end", || (!is_alive(id)).then_some(()));
}

fn grandchild(editor: &Editor) -> String {
    let id = text(&editor.when("program", |program| program["output"] != "")["output"]).to_owned();
    assert!(is_alive(&id));
    id
}

fn script(folder: &Folder, name: &str, lines: &str) -> PathBuf {
    let path = folder.path(name);
    // Written by another process: a script cannot run while a forked test still has it open.
    folder.write("script", format!("#!/bin/sh\n{lines}\n"));
    std::process::Command::new("cp").arg(folder.path("script")).arg(&path).status().unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

#[test]
fn the_whole_group_ends_at_a_restart_and_with_the_editor() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let folder = Folder::with(&[]);
        let mut editor = folder.edit(&["--run", STUBBORN]);
        let first = grandchild(&editor);
        assert_eq!(accepted(&editor.post("restart", &json!({}))), json!({}));
        let second = grandchild(&editor);
        wait_for_end(&first);

        kill_process(Pid::from_child(&editor.process), signal).unwrap();
        editor.process.wait().unwrap();
        wait_for_end(&second);
    }
}

#[test]
fn the_last_output_and_the_exit_are_kept() {
    let folder = Folder::with(&[]);
    let editor = folder.edit(&["--run", r"seq 5000; printf 'caf\351'; exit 3"]);
    let program = editor.when("program", |program| program["state"] == "exited");
    assert_eq!(program["exit"], "exit code 3");
    let lines: Vec<_> = text(&program["output"]).lines().collect();
    assert_eq!((lines.len(), &lines[198..]), (200, &["5000", "caf\u{fffd}"][..]));
}

#[test]
fn a_check_follows_the_build_and_gives_way_to_a_newer_save() {
    let folder = Folder::with(&[("a.rs", TREES), ("log", "")]);
    folder.write("Cargo.toml", "");
    let cargo = script(&folder, "cargo", "echo $$ >> log; exec sleep 600");
    let mut command = folder.command(&["--run", "sleep 0.2; echo built >> log"]);
    let editor = Editor::start(command.env("CARGO", &cargo).env_remove("RUSTUP_TOOLCHAIN"));
    let line =
        |index| wait_for("a line", || folder.read("log").lines().nth(index).map(String::from));
    assert_eq!(line(0), "built");

    editor.save(&editor.edited("Walk", 1, "true"));
    assert_eq!(line(1), "built");
    assert!(is_alive(&line(2)));
    editor.save(&editor.edited("Walk", 1, "false"));
    assert!(!is_alive(&line(2)));
    assert_eq!(line(3), "built");
    assert!(is_alive(&line(4)));
    assert_eq!(editor.get("edit/status")["check"]["state"], "running");
    drop(editor);
    assert!(!is_alive(&line(4)));
}

#[test]
fn a_command_that_prompts_is_ended_and_explained() {
    // What a terminal sends to a background group that reads from it, or turns its echo off.
    for signal in ["TTIN", "TTOU"] {
        let folder = Folder::with(&[]);
        let editor =
            folder.edit(&["--run", &format!("sleep 600 & echo $!; kill -{signal} 0; wait")]);
        let program = editor.when("program", |program| program["state"] == "exited");
        assert_eq!(program["exit"], "it asked for input");
        let (child, advice) = text(&program["output"]).split_once('\n').unwrap();
        assert_eq!(advice.matches("ssh-agent").count(), 1, "{advice}");
        wait_for_end(child);
    }
}

#[test]
fn the_package_chooses_the_toolchain_unless_the_user_has() {
    let files = [
        ("pinned/rust-toolchain.toml", ""),
        ("pinned/Cargo.toml", ""),
        ("pinned/a.rs", TREES),
        ("free/Cargo.toml", ""),
        ("free/a.rs", TREES),
        ("bin/.keep", ""),
    ];
    let folder = Folder::with(&files);
    let tell = |name| format!("echo {name} ${{RUSTUP_TOOLCHAIN:-afresh}} >&2; exit 1");
    let inherited = script(&folder, "inherited", &tell("inherited"));
    script(&folder, "bin/cargo", &tell("proxy"));
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    for (package, source, expected) in [
        ("pinned", Some("default"), "proxy afresh"),
        ("pinned", None, "proxy afresh"),
        ("pinned", Some("cli"), "inherited outer"),
        ("free", Some("toolchain-file"), "proxy afresh"),
        ("free", None, "inherited outer"),
    ] {
        let mut command = folder.command(&[package, "--run", "${CARGO:-cargo}"]);
        command.env("PATH", &path).env("CARGO", &inherited).env("RUSTUP_TOOLCHAIN", "outer");
        let variable = "RUSTUP_TOOLCHAIN_SOURCE";
        let editor =
            Editor::start(command.env_remove(variable).envs(source.map(|it| (variable, it))));
        assert_eq!(editor.checked()["note"], expected, "{package} {source:?}");
        let program = editor.when("program", |program| program["state"] == "exited");
        assert_eq!(text(&program["output"]).trim(), expected);
    }
}
