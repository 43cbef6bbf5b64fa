//! The built-in nodes that have one child.

use super::Outcome::{Failure, Success};
use super::site::{applied, duration, whole_number};
use super::{Outcome, Site, Skip, Translate, Translated, Translator};
use crate::import::convert::plan::{Node, Piece, pieces};
use crate::import::convert::report::quoted;
use crate::import::convert::script::{Expr, Operator};
use crate::import::convert::types::Type;

impl<'a, 'r> Translator<'a, 'r> {
    pub(super) fn decorator(&mut self, site: &mut Site<'a>) -> Option<Translated> {
        let translate: Translate<'a, 'r> = match site.id {
            "Inverter" => Self::inverter,
            "ForceSuccess" => |it, site| it.force(site, "force_success", Success),
            "ForceFailure" => |it, site| it.force(site, "force_failure", Failure),
            "KeepRunningUntilFailure" => |it, site| {
                site.node(pieces!["until_failure"], vec![it.child(site, Success).node]).into()
            },
            "Repeat" => |it, site| it.counted(site, "num_cycles", ["repeat", "until_failure"]),
            "RetryUntilSuccessful" | "RetryUntilSuccesful" => {
                |it, site| it.counted(site, "num_attempts", ["retry", "until_success"])
            }
            "Timeout" => Self::timeout,
            "Delay" => Self::delay,
            "RunOnce" => Self::run_once,
            "Precondition" => Self::precondition,
            "BlackboardCheckBool"
            | "BlackboardCheckDouble"
            | "BlackboardCheckInt"
            | "BlackboardCheckString" => Self::blackboard_check,
            _ => return None,
        };
        Some(self.with_children(site, 1..=1, translate))
    }

    pub(super) fn child(&mut self, site: &Site<'a>, skip_as: Outcome) -> Translated {
        self.node(&site.element.children[0], skip_as.into())
    }

    fn inverter(&mut self, site: &mut Site<'a>) -> Translated {
        let Translated { node, skip } = self.child(site, site.skip_as().inverted());
        Translated { node: site.node(pieces!["invert"], vec![node]), skip }
    }

    fn force(&mut self, site: &mut Site<'a>, kind: &str, result: Outcome) -> Translated {
        let Translated { node, skip } = self.child(site, result);
        site.settle(site.node(pieces![kind], vec![node]), skip, Some(result))
    }

    fn counted(
        &mut self,
        site: &mut Site<'a>,
        port: &str,
        [kind, endless]: [&str; 2],
    ) -> Translated {
        let count = site.required_port(port);
        let literal = whole_number(&count);
        let head = match literal {
            Some(-1) => pieces![endless],
            Some(..=-2) => pieces![format!("{kind}(0)")],
            _ if matches!(count, Expr::Key(_)) => {
                let count = Piece::Value(count, Type::Number("i64"));
                applied(
                    kind,
                    pieces![
                        "match ",
                        count,
                        " { -1 => u32::MAX, ..0 => 0, count => count as u32 }"
                    ],
                )
            }
            _ => applied(kind, pieces![Piece::Value(count, Type::Number("u32"))]),
        };
        if !matches!(literal, Some(..=-2 | 0 | 1)) {
            site.warn("Each pass waits for the next tick. BehaviorTree.CPP may start it at once.");
        }
        let Translated { node, skip } = self.child(site, Success);
        // A later pass may be the first that is skipped.
        if matches!(skip, Skip::When(_)) && literal != Some(1) {
            site.warn("A skipped pass counts as Success. In BehaviorTree.CPP it ends the loop.");
        }
        site.settle(site.node(head, vec![node]), skip, None)
    }

    fn timeout(&mut self, site: &mut Site<'a>) -> Translated {
        let millis = site.required_port("msec");
        let head = if whole_number(&millis) == Some(0) {
            site.warn("`msec=\"0\"` sets no time limit, so there is no `timeout`.");
            pieces!["sequence"]
        } else {
            self.current().needs_clock = true;
            site.warn("At the deadline `timeout` ticks its child once more. `Timeout` does not.");
            let limit = match millis {
                Expr::Key(_) => pieces![
                    "match ",
                    Piece::Value(millis, Type::Number("u64")),
                    " { 0 => Micros(1 << 62), ms => Micros::from_millis(ms) }"
                ],
                _ => duration(millis),
            };
            applied("timeout", limit)
        };
        let Translated { node, skip } = self.child(site, site.skip_as());
        Translated { node: site.node(head, vec![node]), skip }
    }

    fn delay(&mut self, site: &mut Site<'a>) -> Translated {
        let wait = self.wait(site, "delay_msec");
        let Translated { node, skip } = self.child(site, site.skip_as());
        let node = site.node(pieces!["sequence"], vec![wait, node]);
        Translated { node, skip: skip.later() }
    }

    fn run_once(&mut self, site: &mut Site<'a>) -> Translated {
        let skips = site.flag("then_skip").unwrap_or(true);
        let kind = if skips && site.skip_as() == Failure { "once" } else { "once(remember)" };
        site.warn(
            "Only a success uses `once` up. A failure uses `RunOnce` up too, and a skip does not.",
        );
        let Translated { node, skip } = self.child(site, site.skip_as());
        let skip = if skips { Skip::Sometimes } else { skip.later() };
        Translated { node: site.node(pieces![kind], vec![node]), skip }
    }

    fn precondition(&mut self, site: &mut Site<'a>) -> Translated {
        let (place, test) = (site.place(), site.required_test("if"));
        let Translated { node, skip } = self.child(site, site.skip_as());
        let (otherwise, skip) = match site.take("else").unwrap_or("FAILURE") {
            "FAILURE" => (None, skip.later()),
            "SUCCESS" => (Some(Success.node(place)), skip.later()),
            "SKIPPED" => {
                let skip = Skip::When(test.clone().negated()).or(skip);
                (Some(site.skip_as().in_place_of_skip(place)), skip)
            }
            "RUNNING" => {
                let wait = Node::new(place, pieces!["wait_until(", test, ")"], Vec::new());
                let node = Node::new(place, pieces!["sequence"], vec![wait, node]);
                return Translated { node, skip: skip.later() };
            }
            other => (Some(unknown_result(site, other)), skip.later()),
        };
        Translated { node: Node::choice(place, pieces![test], node, otherwise), skip }
    }

    /// Of version 3. It compares on every tick.
    fn blackboard_check(&mut self, site: &mut Site<'a>) -> Translated {
        let place = site.place();
        let [one, other] = ["value_A", "value_B"].map(|port| site.required_port(port));
        let test = one.binary(Operator::Comparison("=="), other);
        let Translated { node, skip } = self.child(site, site.skip_as());
        let mismatch = match site.take("return_on_mismatch").unwrap_or("FAILURE") {
            "FAILURE" => {
                let node = Node::new(place, pieces!["guard(", test, ")"], vec![node]);
                return Translated { node, skip: skip.later() };
            }
            "SUCCESS" => Success.node(place),
            "RUNNING" => Node::new(place, pieces!["action(Status::Running)"], Vec::new()),
            other => unknown_result(site, other),
        };
        let check = vec![Node::condition(place, test.negated()), mismatch];
        let children = vec![Node::new(place, pieces!["reactive_sequence"], check), node];
        let node = Node::new(place, pieces!["reactive_selector"], children);
        Translated { node, skip: skip.later() }
    }
}

fn unknown_result(site: &Site, text: &str) -> Node {
    let warning = format!("{} is not the name of a result.", quoted(text));
    Node::todo(site.place(), warning)
}
