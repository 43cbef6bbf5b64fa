//! The built-in nodes that have no children.

use super::site::{applied, duration};
use super::{Outcome, Site, Translated, Translator};
use crate::import::convert::plan::Node;
use crate::import::convert::script::{Expr, Key, Script};

impl<'a> Translator<'a, '_> {
    pub(super) fn leaf(&mut self, site: &mut Site<'a>) -> Option<Translated> {
        let place = site.place();
        let node = match site.id {
            "AlwaysSuccess" => Outcome::Success.node(place),
            "AlwaysFailure" => Outcome::Failure.node(place),
            "ScriptCondition" => Node::condition(place, site.required_test("code")),
            "Script" => {
                let script = site.effect("code");
                Node::action(
                    place,
                    script.unwrap_or(Script { assignments: Err(site.lacks("code")) }),
                )
            }
            "SetBlackboard" => Node::action(place, assignment(site)),
            "Sleep" => self.wait(site, "msec"),
            _ => return None,
        };
        let is_leaf = site.element.children.is_empty();
        Some(if is_leaf { node } else { self.broken(site, "no children") }.into())
    }

    pub(super) fn wait(&mut self, site: &mut Site<'a>, port: &str) -> Node {
        self.current().needs_clock = true;
        let millis = site.required_port(port);
        site.node(applied("wait", duration(millis)), Vec::new())
    }
}

fn assignment(site: &mut Site) -> Script {
    let value = site.required_port("value");
    match site.port("output_key") {
        Some(Expr::Literal(name)) => Script::assigning(Key::new(&name), value),
        Some(Expr::Key(key)) => Script::assigning(key, value),
        _ => Script { assignments: Err(site.lacks("output_key")) },
    }
}
