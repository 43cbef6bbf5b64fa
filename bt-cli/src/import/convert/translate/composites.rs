//! The built-in nodes that have several children.

use std::ops::RangeInclusive;

use super::Outcome::{Failure, Success};
use super::site::whole_number;
use super::{Outcome, Site, Skip, Translated, Translator};
use crate::import::convert::controls::Control;
use crate::import::convert::plan::{Node, Piece, pieces};
use crate::import::convert::script::{Expr, Operator};
use crate::import::convert::types::Type;

const ANY: RangeInclusive<usize> = 1..=usize::MAX;

pub(super) type Translate<'a, 'r> = fn(&mut Translator<'a, 'r>, &mut Site<'a>) -> Translated;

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

    pub(super) fn with_children(
        &mut self,
        site: &mut Site<'a>,
        allowed: RangeInclusive<usize>,
        translate: Translate<'a, 'r>,
    ) -> Translated {
        let expected = match (*allowed.start(), *allowed.end()) {
            _ if allowed.contains(&site.element.children.len()) => return translate(self, site),
            (1, 1) => "one child".to_owned(),
            (least, usize::MAX) => format!("{least} or more children"),
            (least, most) if least == most => format!("{least} children"),
            (least, most) => format!("{least} or {most} children"),
        };
        self.broken(site, &expected).into()
    }

    /// `goes_on` is the result after which the next child runs.
    fn in_order(&mut self, site: &mut Site<'a>, kind: &str, goes_on: Outcome) -> Translated {
        let (children, skips) = self.children(site, goes_on);
        site.settle(site.node(pieces![kind], children), Skip::of_all(skips), Some(goes_on))
    }

    fn yielding(&mut self, site: &mut Site<'a>, kind: &str, goes_on: Outcome) -> Translated {
        site.warn("Here the next child starts in the same tick. There a parent may interrupt first.");
        self.in_order(site, kind, goes_on)
    }

    fn with_memory(&mut self, site: &mut Site<'a>) -> Translated {
        let mut translated = if self.is_version_3() {
            site.warn("Here it keeps its place across a halt. In version 3 it may start again.");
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
            Some(if number < 0 { count + 1 + number } else { number }).filter(|it| (1..=count).contains(it))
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
                let given = site.element.attributes.iter().map(|(name, it)| format!("{name}=\"{it}\""));
                let warning = format!(
                    "A threshold must be a literal from 1 to {count}, and this has {}.",
                    crate::import::convert::report::quoted(&Vec::from_iter(given).join(" "))
                );
                let todo = Node::condition(site.place(), Expr::Untranslated(warning));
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
            site.warn("A skipped child counts as a success. There it is tried again on each tick.");
        }
        (children, skips)
    }

    fn if_then_else(&mut self, site: &mut Site<'a>) -> Translated {
        let (test, mut branches, skip) = self.test_and_branches(site);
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
        let (test, branches, skip) = self.test_and_branches(site);
        let node = match test.test() {
            Some(pieces) if branches.len() == 1 => {
                let head = super::site::applied("guard", pieces.to_vec());
                absorbing(site.node(head, branches), test)
            }
            _ => {
                let head = self.control(Control::WhileDoElse, Vec::new());
                site.node(head, [test].into_iter().chain(branches).collect())
            }
        };
        Translated { node, skip }
    }

    fn test_and_branches(&mut self, site: &mut Site<'a>) -> (Node, Vec<Node>, Skip) {
        let test = self.child(site, Failure);
        if test.skip.is_possible() {
            site.warn("A test that is skipped counts as Failure.");
        }
        let parent = site.skip_as().into();
        let branches = site.element.children[1..].iter().map(|it| self.node(it, parent));
        let (branches, skips): (_, Vec<_>) = branches.map(|it| (it.node, it.skip)).unzip();
        (test.node, branches, skips.into_iter().fold(Skip::Never, Skip::or).later())
    }

    /// A `match` would choose only on entry. The case that holds scores 1 and the others 0.
    fn switch(&mut self, site: &mut Site<'a>) -> Translated {
        let (mut children, skips) = self.children(site, site.skip_as());
        let (variable, count) = (site.required_port("variable"), children.len());
        for (number, child) in (1..).zip(&mut children) {
            child.arm = if number < count {
                let case = site.required_port(&format!("case_{number}"));
                let test = variable.clone().binary(Operator::Comparison("=="), case);
                pieces!["f32::from(", test, ") => "]
            } else {
                pieces!["0.5 => "]
            };
        }
        let mut node = site.node(pieces!["utility(margin = 0.0)"], children);
        node.comments.push("Runs the case that holds, chosen on every tick, or else the last.".into());
        Translated { node, skip: skips.into_iter().fold(Skip::Never, Skip::or).later() }
    }

    fn try_catch(&mut self, site: &mut Site<'a>) -> Translated {
        let (mut steps, mut skips) = self.children(site, Success);
        let (catch, _) = (steps.pop().expect("it has two children"), skips.pop());
        let steps = site.node(pieces!["sequence"], steps);
        let node = if site.flag("catch_on_halt").unwrap_or(false) {
            site.warn(
                "After a halt the last child runs to its end, and after the tree's own `halt` not \
                 at all. There it gets one tick.",
            );
            let failed = self.plan.own_key("must_catch");
            let flag = || Piece::Field(failed.clone(), Type::Bool);
            let body = steps.under(pieces!["finally(|ending| ", flag(), " = ending != Ending::Success)"]);
            let catch = Node::choice(site.place(), pieces![flag()], catch, None);
            let second_block = Some(("on_end", Box::new(catch)));
            Node { second_block, ..body.under(pieces!["try"]) }.under(pieces!["sequence"])
        } else {
            site.node(pieces!["selector"], vec![steps, catch.under(pieces!["force_failure"])])
        };
        site.settle(node, Skip::of_all(skips), Some(Success))
    }
}

/// Keeps what was said of a `condition` whose test has moved into `node`.
fn absorbing(mut node: Node, test: Node) -> Node {
    node.comments.extend(test.comments.into_iter().chain(test.label).chain(test.closing_comments));
    node.warnings.extend(test.warnings);
    node
}
