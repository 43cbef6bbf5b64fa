//! Loads the recorded cases in `tests/traces`.

use serde_json::Value;

use crate::expr::{Cue, Lent, Number, Span, Suffix, Test, TimeType};
use crate::run::{Move, Outcome, Status};
use crate::tree::{Clock, Kind, Node, Program, Source, Tree};

pub struct Case {
    pub id: String,
    pub program: Program,
    pub moves: Vec<Move>,
    pub expected: Vec<Outcome>,
}

/// The cases recorded from BehaviorTree.CPP.
pub fn btcpp() -> Vec<Case> {
    include_str!("../../traces/btcpp.jsonl").lines().map(case).collect()
}

/// The cases computed by a separate model of the language.
pub fn language() -> Vec<Case> {
    include_str!("../../traces/language.jsonl").lines().map(case).collect()
}

/// The cases with `try`, from the same model.
pub fn outros() -> Vec<Case> {
    include_str!("../../traces/outros.jsonl").lines().map(case).collect()
}

/// The cases with `priority(resume)`, from the same model.
pub fn pauses() -> Vec<Case> {
    include_str!("../../traces/pauses.jsonl").lines().map(case).collect()
}

fn case(line: &str) -> Case {
    let json: Value = serde_json::from_str(line).expect("a line of JSON");
    let mut trees = Vec::new();
    let body = node(&json["tree"], &mut trees);
    let steady = Cue { id: 0, script: "0".into(), shift: None };
    trees.push(tree(Source::Own(Clock { cue: steady, time_type: TimeType::Duration }), body));
    let (moves, expected) = list(&json["ticks"]).iter().map(entry).unzip();
    let program = Program { trees, tracks_tasks: false, is_split: false };
    Case { id: text(&json["id"]).into(), program, moves, expected }
}

fn entry(json: &Value) -> (Move, Outcome) {
    let calls = list(&json["calls"]).iter().map(|call| text(call).into()).collect();
    if json["halt"] == true {
        return (Move::Halt, Outcome { status: None, calls });
    }
    let letter = text(&json["status"]).parse().expect("one letter");
    (Move::Tick, Outcome { status: Some(Status::from_letter(letter)), calls })
}

fn tree(clock: Source<Clock>, body: Node) -> Tree {
    Tree {
        parameters: Vec::new(),
        blackboard: None,
        clock,
        random: Source::Absent,
        error: None,
        body,
    }
}

fn node(json: &Value, trees: &mut Vec<Tree>) -> Node {
    let mut children: Vec<Node> = json
        .get("children")
        .map_or(Vec::new(), |all| list(all).iter().map(|child| node(child, trees)).collect());
    let span = || Span::Literal { millis: number(&json["ms"]), suffix: Suffix::Millis };
    let count = || Number::Literal(number(&json["count"]) as u32);
    let hard = json["hard"] == true;
    let kind = match text(&json["kind"]) {
        "action" => Kind::Task { cue: cue(json), lent: Lent::Nothing, names_type: false },
        "condition" => Kind::Condition(Test::plain(cue(json))),
        "wait" => Kind::Wait(span()),
        "wait_ticks" => Kind::WaitTicks(count()),
        "sequence" => Kind::Sequence { implicit: false },
        "selector" => Kind::Selector,
        "priority" => Kind::Priority,
        "priority_resume" => Kind::PriorityResume,
        "reactive_sequence" => Kind::ReactiveSequence,
        "reactive_selector" => Kind::ReactiveSelector,
        "parallel" => Kind::Parallel {
            success: Some(number(&json["success"]) as usize),
            failure: Some(number(&json["failure"]) as usize),
            on_conflict: None,
        },
        "race" => Kind::Race { on_conflict: None },
        "if_else" => Kind::If(take_test(&mut children)),
        "guard" => Kind::Guard { test: take_test(&mut children), hard },
        "invert" => Kind::Invert,
        "force_success" => Kind::ForceSuccess,
        "force_failure" => Kind::ForceFailure,
        "repeat" => Kind::Repeat(count()),
        "retry" => Kind::Retry(count()),
        "forever" => Kind::Forever,
        "until_failure" => Kind::UntilFailure,
        "until_success" => Kind::UntilSuccess,
        "every" => Kind::Every(span()),
        "timeout" => Kind::Timeout { span: span(), hard },
        "cooldown" => Kind::Cooldown {
            span: span(),
            after_success: json["after_success"] == true,
            shared: None,
        },
        "once" => Kind::Once { remember: false },
        "fresh" => Kind::Fresh,
        "finally" => Kind::Finally { cue: cue(json), takes_ending: false },
        "uninterruptible" => Kind::Uninterruptible,
        "try" => Kind::Try { on_end: json["always"] == true },
        "subtree" => {
            trees.push(tree(Source::Super, children.remove(0)));
            Kind::Subtree { tree: trees.len() - 1, arguments: Vec::new(), fills: Vec::new() }
        }
        other => panic!("unknown kind `{other}`"),
    };
    Node::new(kind, children)
}

fn take_test(children: &mut Vec<Node>) -> Test {
    match children.remove(0).kind {
        Kind::Condition(test) => test,
        other => panic!("expected a condition, found {other:?}"),
    }
}

/// A name is a letter, which follows from the kind, and an id.
fn cue(json: &Value) -> Cue {
    let id = text(&json["name"])[1..].parse().expect("a letter and a number");
    Cue { id, script: json.get("script").map_or("", text).into(), shift: None }
}

fn text(json: &Value) -> &str {
    json.as_str().expect("a string")
}

fn number(json: &Value) -> u64 {
    json.as_u64().expect("a number")
}

fn list(json: &Value) -> &[Value] {
    json.as_array().expect("an array")
}
