//! The traces recorded from BehaviorTree.CPP, written as XML and imported.

use serde_json::Value;

use crate::program::{import, play, root, tree, with_leaves};

fn xml(node: &Value, subtrees: &mut Vec<String>) -> String {
    let text = |key: &str| node[key].as_str().unwrap();
    let children = node["children"].as_array().into_iter().flatten();
    let children: String = children.map(|child| xml(child, subtrees)).collect();
    let tag = match text("kind") {
        "action" => return format!("[{} {}]", text("name"), text("script")),
        "condition" => return format!("[{}? {}]", text("name"), text("script")),
        "subtree" => {
            subtrees.push(tree(&format!("Part{}", subtrees.len()), &children));
            return format!("<SubTree ID='Part{}'/>", subtrees.len() - 1);
        }
        "parallel" => {
            let counts =
                format!("success_count='{}' failure_count='{}'", node["success"], node["failure"]);
            return format!("<Parallel {counts}>{children}</Parallel>");
        }
        "sequence" => "Sequence",
        "selector" => "Fallback",
        "reactive_sequence" => "ReactiveSequence",
        "reactive_selector" => "ReactiveFallback",
        "if_else" => "IfThenElse",
        "invert" => "Inverter",
        "force_success" => "ForceSuccess",
        "force_failure" => "ForceFailure",
        "until_failure" => "KeepRunningUntilFailure",
        kind => panic!("no tag for {kind}"),
    };
    format!("<{tag}>{children}</{tag}>")
}

fn transcript(ticks: &[Value]) -> String {
    let tick = |tick: &Value| {
        let calls = tick["calls"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
        Vec::from_iter(calls.chain([tick["status"].as_str().unwrap_or("H")])).join(" ")
    };
    Vec::from_iter(ticks.iter().map(tick)).join(" | ")
}

#[test]
fn the_recorded_traces_replay_call_for_call() {
    let lines = include_str!("../../../tests/traces/btcpp.jsonl").lines();
    let cases: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(cases.len(), 300);
    let ticks = |case: &Value| case["ticks"].as_array().unwrap().clone();
    let (mut subtrees, mut trees, mut plays) = (Vec::new(), String::new(), Vec::new());
    for (index, case) in cases.iter().enumerate() {
        let name = format!("Case{index}");
        trees += &tree(&name, &xml(&case["tree"], &mut subtrees));
        let moves = ticks(case).into_iter().map(|it| if it["halt"] == true { 'h' } else { 't' });
        plays.push((name, moves.collect()));
    }
    let files = [("cases.xml", trees), ("parts.xml", subtrees.concat())];
    let imported = import(&files.map(|(name, trees)| (name, with_leaves(&root(&trees)))));
    assert!(imported.messages.ends_with("Fill in 2 stubs and 0 types, and read 2 warnings.\n"));
    for (case, actual) in cases.iter().zip(play("imported-traces", &imported.module, &plays)) {
        assert_eq!(actual, transcript(&ticks(case)), "{}", case["id"]);
    }
}
