//! The editor's routes.

use std::sync::Arc;
use std::time::Instant;

use bt_compiler::draft;
use serde::{Deserialize, Serialize};

use super::change::{self, Change, delete, rename};
use super::save::{self, Outcome};
use super::{Editor, cargo, json, listing, lock, program, unsaved};
use crate::project::on_large_stack;
use crate::server::http::{self, Refusal, Response, Site, refuse};
use crate::server::{Request, guard, page};
use crate::view;

/// The largest tree has 20,000 nodes, and this leaves each of them over 1,500 bytes.
const MAX_BODY_BYTES: usize = 32 << 20;

#[derive(Serialize)]
struct Status {
    revision: u64,
    check: cargo::Report,
    program: program::Report,
}

/// Has no fields, so that the page cannot choose the command.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Restart {}

impl Site for Arc<Editor> {
    fn admit(&self, head: &Request) -> Result<usize, Refusal> {
        guard::admit(head, self.listen)?;
        if !head.path.starts_with("/api/") {
            return Ok(view::api::MAX_BODY_BYTES);
        }
        self.token.require(head).map(|()| MAX_BODY_BYTES)
    }

    fn answer(&self, request: &Request) -> Result<Response, Refusal> {
        let Some(endpoint) = request.path.strip_prefix("/api/") else {
            return page::answer(request);
        };
        if let Some(endpoint) = endpoint.strip_prefix("edit/") {
            return on_large_stack(|| self.edit(endpoint, request));
        }
        let session =
            self.program.session().ok_or_else(|| refuse(404, "no program is attached"))?;
        view::api::answer(endpoint, request, &mut session.lock())
    }
}

impl Editor {
    fn edit(&self, endpoint: &str, request: &Request) -> Result<Response, Refusal> {
        let get = || request.require_method("GET").map(|()| self.workspace.read());
        match endpoint {
            "project" => {
                http::json(&listing::project(&self.workspace, &*get()?, self.program.command()))
            }
            "tree" => {
                let snapshot = get()?;
                let id = request.parameter("id").ok_or_else(|| refuse(400, "`id` is missing"))?;
                let (file, index) = snapshot.tree(&id)?;
                http::json(&file.shown(index))
            }
            "status" => {
                let snapshot = get()?;
                http::json(&Status {
                    revision: snapshot.revision,
                    check: self.checker.report(&snapshot),
                    program: self.program.report(&snapshot),
                })
            }
            "check" => {
                let change = json::parse(request.posted_json()?)?;
                http::json(&change::check(&self.workspace.read(), &change)?)
            }
            "save" => self.save(&json::parse(request.posted_json()?)?),
            "print" => {
                let text = draft::print(&json::parse(request.posted_json()?)?).ok();
                http::json(&serde_json::json!({ "text": text }))
            }
            "uses" => {
                let rename = json::parse(request.posted_json()?)?;
                http::json(&rename::plan(&self.workspace.read(), &rename)?)
            }
            "rename" => {
                let rename = json::parse(request.posted_json()?)?;
                let (asked, _one_at_a_time) = (Instant::now(), lock(&self.saving));
                let snapshot = self.workspace.read();
                let plan = rename::plan(&snapshot, &rename)?;
                if !plan.write(&self.workspace, &snapshot)?.is_empty() {
                    self.rebuild(asked);
                }
                http::json(&plan.answer(&snapshot))
            }
            "delete" => {
                let tree = json::parse(request.posted_json()?)?;
                let (asked, _one_at_a_time) = (Instant::now(), lock(&self.saving));
                let (_, cut) = delete::delete(&self.workspace, &tree)?;
                self.rebuild(asked);
                http::json(&cut)
            }
            "restore" => {
                let cut = json::parse(request.posted_json()?)?;
                let (asked, _one_at_a_time) = (Instant::now(), lock(&self.saving));
                let (file, index) = delete::restore(&self.workspace, &cut)?;
                self.rebuild(asked);
                http::json(&file.shown(index))
            }
            "unsaved" => {
                request.require_method("GET")?;
                let _one_at_a_time = lock(&self.saving);
                http::json(&unsaved::list(&self.workspace))
            }
            "keep" => {
                let update = json::parse(request.posted_json()?)?;
                let _one_at_a_time = lock(&self.saving);
                let keys = unsaved::update(&update).map_err(|it| refuse(500, format!("{it:#}")))?;
                http::json(&serde_json::json!({ "keys": keys }))
            }
            "restart" => {
                let Restart {} = json::parse(request.posted_json()?)?;
                if self.program.command().is_none() {
                    return Err(refuse(409, "the editor was started without `--run`"));
                }
                self.program.restart(None);
                http::json(&serde_json::json!({}))
            }
            _ => Err(refuse(404, format!("there is nothing at {}", request.path))),
        }
    }

    fn save(&self, change: &Change) -> Result<Response, Refusal> {
        #[derive(Serialize)]
        #[serde(rename_all = "lowercase")]
        enum Answer<T> {
            Saved(T),
            Conflict(Option<T>),
        }
        let asked = Instant::now();
        let _one_at_a_time = lock(&self.saving);
        match save::save(&self.workspace, change)? {
            Outcome::Saved { file, index, changed } => {
                if changed {
                    self.rebuild(asked);
                }
                http::json(&Answer::Saved(file.shown(index)))
            }
            Outcome::Conflict(found) => {
                let shown = found.as_ref().map(|(file, index)| file.shown(*index));
                http::json(&Answer::Conflict(shown))
            }
        }
    }

    /// Restarts the program and the check, after a file was written.
    fn rebuild(&self, asked: Instant) {
        // Both want Cargo's lock, so an older check must not hold the build up.
        self.checker.cancel();
        self.program.restart(Some(asked));
        self.checker.start();
    }
}
