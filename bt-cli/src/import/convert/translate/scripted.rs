//! The scripts that any node may have before and after it, such as `_skipIf` and `_onSuccess`.

use super::{Outcome, Site, Skip, Translated};
use crate::import::convert::plan::{Node, Piece, pieces};
use crate::import::convert::script::{Expr, Script};

/// Each with the test of `ending` under which it runs, in the order in which they run.
const AFTERWARDS: [(&str, &str); 4] = [
    ("_onSuccess", "== Ending::Success"),
    ("_onFailure", "== Ending::Failure"),
    ("_post", "!= Ending::Halted"),
    ("_onHalted", "== Ending::Halted"),
];

pub struct Scripts {
    /// The results that are given in place of running, the one that is tested first last.
    results: Vec<(Expr, Outcome)>,
    skip_if: Option<Expr>,
    while_true: Option<Expr>,
    afterwards: Vec<(&'static str, Script)>,
}

impl Site<'_> {
    pub fn scripts(&mut self) -> Scripts {
        let results = [("_successIf", Outcome::Success), ("_failureIf", Outcome::Failure)];
        let results = results.map(|(name, outcome)| Some((self.test(name)?, outcome)));
        let afterwards = AFTERWARDS.map(|(name, test)| Some((test, self.effect(name)?)));
        let scripts = Scripts {
            results: results.into_iter().flatten().collect(),
            skip_if: self.test("_skipIf"),
            while_true: self.test("_while"),
            afterwards: afterwards.into_iter().flatten().collect(),
        };
        let has_tests = !scripts.results.is_empty()
            || scripts.skip_if.is_some()
            || scripts.while_true.is_some();
        if has_tests && self.parent.keeps_state {
            self.warn(
                "This node's tests are made at each entry. BehaviorTree.CPP leaves them \
                 out until the parent has reset the node.",
            );
        }
        scripts
    }
}

impl Scripts {
    pub fn around(self, inner: Translated, skip_as: Outcome) -> Translated {
        let Translated { mut node, mut skip } = inner;
        let place = &node.place.clone();
        if skip.is_possible() && !self.afterwards.is_empty() {
            node = node.warning(format!(
                "If what this node runs is skipped, its own scripts run as after a \
                 {skip_as:?}. In BehaviorTree.CPP they do not run."
            ));
        }
        node = self.followed(node);
        if let Some(test) = self.while_true.clone() {
            skip = Skip::Sometimes;
            node = match skip_as {
                Outcome::Failure => node.under(pieces!["guard(", test, ")"]),
                Outcome::Success => {
                    let stop = Node::condition(place, test.negated());
                    let stop = Node { label: Some("skipped".into()), ..stop };
                    Node::new(place, pieces!["reactive_selector"], vec![stop, node])
                }
            };
        }
        if let Some(test) = self.skip_if.clone() {
            skip = Skip::When(test.clone()).or(skip);
            node = Node::choice(place, pieces![test], skip_as.in_place_of_skip(place), Some(node));
        }
        for (test, outcome) in &self.results {
            skip = skip.later();
            let result = self.followed(outcome.node(place));
            node = Node::choice(place, pieces![test.clone()], result, Some(node));
        }
        Translated { node, skip }
    }

    fn followed(&self, node: Node) -> Node {
        if let [(test, script)] = self.afterwards.as_slice()
            && *test == AFTERWARDS[0].1
        {
            let action = Node::action(&node.place, script.clone());
            return Node::new(&action.place.clone(), pieces!["sequence"], vec![node, action]);
        }
        self.afterwards.iter().fold(node, |node, (test, script)| {
            let start = format!("finally(|ending| if ending {test} {{ ");
            node.under(pieces![start, Piece::Effect(script.clone()), " })"])
        })
    }
}
