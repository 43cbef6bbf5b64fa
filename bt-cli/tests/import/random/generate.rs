//! Makes random trees, and writes them as XML.

use fastrand::Rng;

use super::model::{FLAGS, Node};
use crate::program;

/// Each tag, with the least and the most children that it is given.
const TAGS: [(&str, usize, usize); 22] = [
    ("Sequence", 1, 3),
    ("Fallback", 1, 3),
    ("Sequence", 2, 2),
    ("Fallback", 2, 2),
    ("ReactiveSequence", 2, 3),
    ("ReactiveFallback", 2, 3),
    ("Parallel", 1, 3),
    ("ParallelAll", 2, 3),
    ("IfThenElse", 2, 3),
    ("WhileDoElse", 2, 3),
    ("Switch2", 3, 3),
    ("TryCatch", 2, 3),
    ("PipelineSequence", 2, 3),
    ("RoundRobin", 2, 3),
    ("RateController", 1, 1),
    ("Inverter", 1, 1),
    ("ForceSuccess", 1, 1),
    ("ForceFailure", 1, 1),
    ("KeepRunningUntilFailure", 1, 1),
    ("Precondition", 1, 1),
    ("SubTree", 1, 1),
    ("Act", 0, 0),
];

/// The flags and `mode` change on each tick, before the random part runs.
pub fn tree(random: &mut Rng) -> Node {
    let change = Node::new("Script", vec![("code", "advance".into())], Vec::new());
    Node::new("ReactiveSequence", Vec::new(), vec![change, node(random, "", 3, &mut 0)])
}

fn node(random: &mut Rng, parent: &str, depth: u32, leaves: &mut u32) -> Node {
    let (mut tag, least, most) = random.choice(TAGS).unwrap();
    let mut count = random.usize(least..=most);
    if parent == "PipelineSequence" && random.bool() {
        (tag, count) = ("RateController", 1);
    } else if depth == 0 || (depth < 3 && random.u8(..3) == 0) {
        (tag, count) = (random.choice(["Act", "Act", "Check"]).unwrap(), 0);
    }
    let mut pick = |texts: &[&str]| texts[random.usize(..texts.len())].to_owned();
    let tests = FLAGS.iter().flat_map(|flag| [flag.to_string(), format!("!{flag}")]);
    let tests = Vec::from_iter(tests);
    let tests = Vec::from_iter(tests.iter().map(String::as_str));
    let thresholds = &["-1", "1", "2", "-2"][..if count > 1 { 4 } else { 2 }];
    let mut attributes = match tag {
        "Act" | "Check" => {
            *leaves += 1;
            let letters: &[_] = if tag == "Act" { &["S", "F", "R", "R"] } else { &["S", "F"] };
            vec![("id", format!("n{leaves}")), ("script", [(); 5].map(|()| pick(letters)).concat())]
        }
        "Parallel" => {
            vec![("success_count", pick(thresholds)), ("failure_count", pick(thresholds))]
        }
        "ParallelAll" => vec![("max_failures", pick(thresholds))],
        "Switch2" => {
            vec![("variable", "{mode}".into()), ("case_1", "1".into()), ("case_2", "2".into())]
        }
        "RoundRobin" => vec![("wrap_around", pick(&["true", "false"]))],
        "RateController" => vec![("hz", "4".into())],
        "Precondition" => {
            vec![
                ("if", pick(&tests)),
                ("else", pick(&["SUCCESS", "FAILURE", "RUNNING", "SKIPPED"])),
            ]
        }
        _ => Vec::new(),
    };
    for (name, one_in) in [("_skipIf", 5), ("_while", 10), ("_successIf", 20), ("_failureIf", 20)] {
        if random.u8(..one_in) == 0 {
            attributes.push((name, random.choice(&tests).unwrap().to_string()));
        }
    }
    for name in ["_onSuccess", "_onFailure", "_post", "_onHalted"] {
        if random.u8(..12) == 0 {
            attributes.push((name, random.choice(FLAGS).unwrap().to_owned()));
        }
    }
    let children = (0..count).map(|_| node(random, tag, depth.saturating_sub(1), leaves)).collect();
    Node::new(tag, attributes, children)
}

impl Node {
    /// The bodies of its subtrees go to `parts`.
    pub fn xml(&self, tree: &str, parts: &mut Vec<String>) -> String {
        let attribute = |(name, value): &(&str, String)| {
            match *name {
            "code" => " code='mode := mode == 4 ? 0 : mode + 1; p := mode > 2 ? !p : p; q := mode == 1 ? !q : q'".into(),
            "_onSuccess" | "_onFailure" | "_post" | "_onHalted" => format!(" {name}='{value} := !{value}'"),
            _ => format!(" {name}='{value}'"),
        }
        };
        let attributes: String = self.attributes.iter().map(attribute).collect();
        let children: String = self.children.iter().map(|child| child.xml(tree, parts)).collect();
        match self.tag {
            "Check" => format!("<Condition ID='Check'{attributes}/>"),
            "SubTree" => {
                let name = format!("{tree}Part{}", parts.len());
                parts.push(program::tree(&name, &children));
                format!("<SubTree ID='{name}' _autoremap='true'{attributes}/>")
            }
            tag => format!("<{tag}{attributes}>{children}</{tag}>"),
        }
    }
}
