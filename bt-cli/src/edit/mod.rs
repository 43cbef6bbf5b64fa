//! `cargo bt edit`: serves the editor's page, and reads and writes the trees for it.

mod api;
mod cargo;
mod change;
mod json;
mod listing;
mod mentions;
mod output;
mod process;
mod program;
mod reach;
mod save;
mod sentence;
mod task_items;
mod tasks;
mod token;
mod tree;
mod unsaved;
mod workspace;

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;

use crate::project::Packages;
use crate::server::{self, http};
use cargo::Checker;
use program::Program;
use token::Token;
use workspace::Workspace;

const LOOPBACK: IpAddr = IpAddr::V4(Ipv4Addr::LOCALHOST);

/// Open the editor in a browser, on the trees in Rust source files.
#[derive(clap::Args)]
pub struct Arguments {
    /// A Rust file, or a folder to search. No source outside it is written
    #[arg(default_value = ".")]
    path: PathBuf,
    /// A shell command that builds and runs the program; each save starts it again
    #[arg(long, value_name = "COMMAND")]
    run: Option<String>,
    /// The HOST:PORT on which the program serves its recording [default: the one that COMMAND prints]
    #[arg(long, value_name = "ADDRESS", value_parser = host_and_port)]
    attach: Option<String>,
    /// The port of the page [default: any free one]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    port: u16,
    /// The IP address of the page. Whoever can reach it and has the URL's token can run any code
    #[arg(long, value_name = "IP", default_value_t = LOOPBACK)]
    listen: IpAddr,
    /// Print the page's URL without opening a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    packages: Packages,
    #[command(flatten)]
    check: cargo::Options,
}

struct Editor {
    listen: IpAddr,
    token: Token,
    workspace: Arc<Workspace>,
    program: Arc<Program>,
    checker: Arc<Checker>,
    /// Held for the whole of a save, and while the copies of unsaved edits are read or changed.
    saving: Mutex<()>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let workspace = Arc::new(Workspace::open(&arguments.packages.or(&arguments.path)?.path)?);
    let listener = server::listen(arguments.listen, arguments.port)?;
    let Arguments { run, attach, check, .. } = arguments;
    let program = Arc::new(Program::new(workspace.clone(), run.clone(), attach.clone()));
    let checker = Arc::new(Checker::new(workspace.clone(), program.clone(), check.clone()));
    let editor = Editor {
        listen: arguments.listen,
        token: Token::new()?,
        workspace,
        program,
        checker,
        saving: Mutex::new(()),
    };
    let editor = Arc::new(editor);

    let ending = editor.clone();
    ctrlc::set_handler(move || ending.exit()).context("cannot handle Ctrl-C")?;
    server::announce(&listener, &format!("edit.html#{}", editor.token), !arguments.no_open)?;
    editor.program.start();
    http::serve(&listener, editor)
}

impl Editor {
    /// Lets a save finish, and leaves no process behind.
    fn exit(&self) -> ! {
        let _no_more_saves = lock(&self.saving);
        self.checker.cancel();
        self.program.stop();
        std::process::exit(0)
    }
}

fn host_and_port(text: &str) -> Result<String, &'static str> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => Ok(text.into()),
        _ => Err("expected HOST:PORT, such as 127.0.0.1:7878"),
    }
}

/// Works even after a request has panicked, so that the user's other work can still be saved.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
