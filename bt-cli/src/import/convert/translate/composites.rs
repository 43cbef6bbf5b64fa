//! The built-in nodes that have several children.

use std::ops::RangeInclusive;

use super::Outcome::{Failure, Success};
use super::site::{applied, whole_number};
use super::{Outcome, Parent, Site, Skip, Translate, Translated, Translator};
use crate::import::convert::controls::Control;
use crate::import::convert::plan::{Node, Piece, pieces};
use crate::import::convert::report::quoted;
use crate::import::convert::script::Operator;
use crate::import::convert::types::Type;

const ANY: RangeInclusive<usize> = 1..=usize::MAX;

impl<'a, 'r> Translator<'a, 'r> {
    pub(super) fn composite(&mut self, site: &mut Site<'a>) -> Option<Translated> {
        let (children, translate): (_, Translate<'a, 'r>) = match site.id {
            "Sequence" => (ANY, |it, site| it.in_order(site, "sequence", Success)),
            "Fallback" => (ANY, |it, site| it.in_order(site, "selector", Failure)),
            "ReactiveSequence" => (ANY, |it, site| it.in_order(site, "reactive_sequence", Success)),
            "ReactiveFallback" => (ANY, |it, site| it.in_order(site, "reactive_selector", Failure)),
            "AsyncSequence" => (ANY, |it, site| it.yielding(site, "sequence", Success)),
            "AsyncFallback" => (ANY, |it, site| it.yielding(site, "selector", Failure)),
            "SequenceWithMemory" | "SequenceStar" => (ANY, Self::with_memory),
            "Parallel" => (ANY, Self::parallel),
            "ParallelAll" => (ANY, Self::parallel_all),
            "IfThenElse" => (2..=3, Self::if_then_else),
            "WhileDoElse" => (2..=3, Self::while_do_else),
            "TryCatch" => (2..=usize::MAX, Self::try_catch),
            "Switch2" | "Switch3" | "Switch4" | "Switch5" | "Switch6" => {
                let children = site.id["Switch".len()..].parse::<usize>().ok()? + 1;
                (children..=children, Self::switch)
            }
            _ => return None,
        };
        Some(self.with_children(site, children, translate))
    }

    /// `goes_on` is the result after which the next child runs.
    fn in_order(&mut self, site: &mut Site<'a>, kind: &str, goes_on: Outcome) -> Translated {
        let (children, skips) = self.children(site, goes_on);
        site.settle(site.node(pieces![kind], children), Skip::of_all(skips), Some(goes_on))
    }

    fn yielding(&mut self, site: &mut Site<'a>, kind: &str, goes_on: Outcome) -> Translated {
        site.warn(
            "The next child starts in the same tick. In BehaviorTree.CPP a parent may \
                 interrupt first.",
        );
        self.in_order(site, kind, goes_on)
    }

    fn with_memory(&mut self, site: &mut Site<'a>) -> Translated {
        let mut translated = if self.is_version_3() {
            site.warn(
                "`sequence(memory)` keeps its place across a halt. In BehaviorTree.CPP 3 \
                 a halt may reset it.",
            );
            self.in_order(site, "sequence(memory)", Success)
        } else {
            self.yielding(site, "sequence(memory)", Success)
        };
        translated.skip = translated.skip.later();
        translated
    }

    fn parallel(&mut self, site: &mut Site<'a>) -> Translated {
        let count = site.element.children.len() as i64;
        let mut threshold = |names: &[&str], default: i64| {
            let value = names.iter().find_map(|name| site.port(name));
            let number = value.map_or(Some(default), |it| whole_number(&it))?;
            // -1 is all of them.
            Some(if number < 0 { count + 1 + number } else { number })
                .filter(|it| (1..=count).contains(it))
        };
        let success = threshold(&["success_count", "success_threshold", "threshold"], -1);
        let failure = threshold(&["failure_count", "failure_threshold"], 1);
        let is_oldest = site.element.attribute("threshold").is_some();
        let (children, skips) = self.children_side_by_side(site);
        let head = match (success, failure) {
            (Some(success), _) if success == count => "parallel".to_owned(),
            (Some(success), Some(failure)) if is_oldest || failure > count - success => {
                format!("parallel(success = {success})")
            }
            (Some(success), Some(failure)) => {
                format!("parallel(success = {success}, failure = {failure})")
            }
            _ => {
                let given =
                    site.element.attributes.iter().map(|(name, it)| format!("{name}=\"{it}\""));
                let warning = format!(
                    "A threshold must be a literal from 1 to {count}, and this has {}.",
                    quoted(&Vec::from_iter(given).join(" "))
                );
                let todo = Node::todo(site.place(), warning);
                let children = vec![todo, site.node(pieces!["parallel"], children)];
                return site.node(pieces!["sequence"], children).into();
            }
        };
        site.settle(site.node(pieces![head], children), Skip::of_all(skips), Some(Success))
    }

    fn parallel_all(&mut self, site: &mut Site<'a>) -> Translated {
        let limit = Piece::Value(site.port_or("max_failures", "1"), Type::Number("i64"));
        let head = self.control(Control::ParallelAll, pieces!["::new(", limit, ")"]);
        let (children, skips) = self.children_side_by_side(site);
        site.settle(site.node(head, children), Skip::of_all(skips), Some(Success))
    }

    fn children_side_by_side(&mut self, site: &mut Site<'a>) -> (Vec<Node>, Vec<Skip>) {
        let (children, skips) = self.children(site, Success);
        if skips.iter().any(Skip::is_possible) {
            site.warn(
                "A skipped child counts as a success. BehaviorTree.CPP tries it again on \
                 each tick.",
            );
        }
        (children, skips)
    }

    fn if_then_else(&mut self, site: &mut Site<'a>) -> Translated {
        let (test, mut branches, skip) = self.test_and_branches(site, false);
        let node = if let Some(pieces) = test.test() {
            let then = branches.remove(0);
            absorbing(Node::choice(site.place(), pieces.to_vec(), then, branches.pop()), test)
        } else if branches.len() == 1 {
            site.node(pieces!["sequence"], [test].into_iter().chain(branches).collect())
        } else {
            let head = self.control(Control::IfThenElse, pieces!["::default()"]);
            site.node(head, [test].into_iter().chain(branches).collect())
        };
        Translated { node, skip }
    }

    fn while_do_else(&mut self, site: &mut Site<'a>) -> Translated {
        let ((test, branches, skip), timers) =
            self.with_timers(|it| it.test_and_branches(site, true));
        let node = match test.test() {
            Some(pieces) if branches.len() == 1 => {
                let head = applied("guard", pieces.to_vec());
                absorbing(site.node(head, branches), test)
            }
            Some(pieces) => absorbing(site.switch(vec![pieces.to_vec()], branches), test),
            None => {
                let head = self.control(Control::WhileDoElse, Vec::new());
                site.resetting(
                    site.node(head, [test].into_iter().chain(branches).collect()),
                    timers,
                )
            }
        };
        Translated { node, skip }
    }

    fn test_and_branches(
        &mut self,
        site: &mut Site<'a>,
        keeps_state: bool,
    ) -> (Node, Vec<Node>, Skip) {
        let test = self.node(&site.element.children[0], Parent { skip_as: Failure, keeps_state });
        if test.skip.is_possible() {
            site.warn("A test that is skipped counts as Failure.");
        }
        let parent = site.skip_as().into();
        let branches = site.element.children[1..].iter().map(|it| self.node(it, parent));
        let (branches, skips): (_, Vec<_>) = branches.map(|it| (it.node, it.skip)).unzip();
        (test.node, branches, Skip::of_branches(&skips))
    }

    fn switch(&mut self, site: &mut Site<'a>) -> Translated {
        let (children, skips) = self.children(site, site.skip_as());
        let variable = site.required_port("variable");
        let test = |number| {
            let case = site.required_port(&format!("case_{number}"));
            pieces![variable.clone().binary(Operator::Comparison("=="), case)]
        };
        let tests = (1..children.len()).map(test).collect();
        let node = site.switch(tests, children);
        Translated { node, skip: Skip::of_branches(&skips) }
    }

    fn try_catch(&mut self, site: &mut Site<'a>) -> Translated {
        let (mut steps, mut skips) = self.children(site, Success);
        let (catch, _) = (steps.pop().expect("it has two children"), skips.pop());
        let steps = site.node(pieces!["sequence"], steps);
        let node = if site.flag("catch_on_halt").unwrap_or(false) {
            site.warn(
                "After a halt the last child runs to its end, and after the tree's own \
                 `halt` not at all. BehaviorTree.CPP gives it one tick.",
            );
            let failed = self.plan.own_key("must_catch");
            let flag = || Piece::Field(failed.clone(), Type::Bool);
            let body =
                steps.under(pieces!["finally(|ending| ", flag(), " = ending != Ending::Success)"]);
            let catch = Node::choice(site.place(), pieces![flag()], catch, None);
            let second_block = Some(("on_end", Box::new(catch)));
            Node { second_block, ..body.under(pieces!["try"]) }.under(pieces!["sequence"])
        } else {
            site.node(pieces!["selector"], vec![steps, catch.under(pieces!["force_failure"])])
        };
        site.settle(node, Skip::of_all(skips), Some(Success))
    }
}

impl Site<'_> {
    /// `if` and `match` would choose only on entry. The last child has no test.
    fn switch(&self, tests: Vec<Vec<Piece>>, mut children: Vec<Node>) -> Node {
        let scores = tests
            .into_iter()
            .map(|test| [pieces!["if "], test, pieces![" { 1.0 } else { 0.0 }"]].concat());
        for (child, score) in children.iter_mut().zip(scores.chain([pieces!["0.5"]])) {
            child.arm = [score, pieces![" => "]].concat();
        }
        let comments =
            vec!["On every tick, runs the child whose test holds, or else the last.".into()];
        Node { comments, ..self.node(pieces!["utility(margin = 0.0)"], children) }
    }
}

/// Keeps what was said of a `condition` whose test has moved into `node`.
fn absorbing(mut node: Node, test: Node) -> Node {
    node.comments.extend(test.comments.into_iter().chain(test.label).chain(test.closing_comments));
    node.warnings.extend(test.warnings);
    node
}
