//! The default random trees reach the whole language, and wrapping them keeps their meaning.

use std::collections::{BTreeMap, BTreeSet};

use bt_model::expr::{Attempt, Number, Span, Test};
use bt_model::interpreter::{Delay, Interpreter};
use bt_model::random::{self, Case, DEFAULT_SEED};
use bt_model::run::compare;
use bt_model::tree::{Kind, Node, Program, Source, Tree};

/// A kind, and each option that it must be seen with.
const OPTIONS: &[(&str, &str)] = &[
    ("Condition", "bool fallible try_Option try_Result label claims"),
    ("Action", "Status FallibleStatus Bool FallibleBool Return Unit Store FireBoard FireAlarm"),
    ("Action", "TakeFault try_Option try_Result"),
    ("Task", "Nothing Context ContextAndBoard names_type Value Board Now Latest"),
    ("Await", "plain kept try_Option try_Result"),
    ("Wait", "Millis Micros Seconds Minutes scripted_Duration scripted_Micros range"),
    ("WaitTicks", "zero literal scripted range"),
    ("WaitUntil", "bool fallible"),
    ("Let", "Plain Option Result ref copy"),
    ("Fired", "Board Alarm Signal"),
    ("WaitFor", "Board Alarm Signal"),
    ("Log", "leaf decorator arguments"),
    ("Sequence", "implicit explicit label"),
    ("Parallel", "plain success failure both Wait Fail wide"),
    ("Race", "Wait Fail"),
    ("If", "bool fallible no_else else else_if label"),
    ("Match", "label"),
    ("Random", "zero literal scripted plain fallback no_repeat fallback_no_repeat"),
    ("Utility", "plain margin fallback fallback_margin"),
    ("For", "ref copy label"),
    ("Control", "Nothing Context ContextAndBoard wide"),
    ("Priority", "wide"),
    ("PriorityResume", "wide label"),
    ("Selector", "wide"),
    ("Guard", "soft hard fallible try_Option try_Result"),
    ("Repeat", "zero literal scripted range"),
    ("Retry", "zero literal scripted range"),
    ("Every", "range"),
    ("Timeout", "soft hard range"),
    ("Cooldown", "plain after_success range Context Board"),
    ("Once", "plain remember"),
    ("Finally", "plain ending"),
    ("Try", "on_halt on_end slot_outro label claims"),
    ("Subtree", "ref copy blackboard slots forwards inside_itself label claims"),
    ("Subtree", "no_clock super_clock own_clock no_random super_random own_random"),
    ("Subtree", "no_error super_error own_error receives"),
    ("Slot", "label default hands"),
];

/// Each way to be held up, and the kinds that must be seen in it.
const DELAYS: &[(Delay, &str)] = &[
    (Delay::Waiting, "Guard Timeout Priority ReactiveSequence ReactiveSelector"),
    (Delay::Waiting, "Parallel Race Utility Control"),
    (Delay::Halting, "Try Guard Timeout Cooldown Finally Subtree Slot Priority PriorityResume"),
    (Delay::Halting, "ReactiveSelector Parallel Utility Control"),
    (Delay::Stopped, "Sequence Guard Timeout Cooldown Uninterruptible Subtree Slot"),
    (Delay::Paused, "Task Control Await Wait Timeout Every Cooldown Uninterruptible Try"),
    (Delay::Paused, "Subtree Slot Parallel Priority PriorityResume"),
];

/// How many trees the generator is judged on.
const SAMPLE: usize = 240;

fn default_cases() -> impl Iterator<Item = Case> {
    (0..SAMPLE).map(|index| random::case(DEFAULT_SEED, index))
}

/// The name of an enum's variant.
fn variant(value: &impl std::fmt::Debug) -> String {
    format!("{value:?}").chars().take_while(char::is_ascii_alphabetic).collect()
}

fn either(flag: bool, set: &str, unset: &str) -> String {
    if flag { set } else { unset }.into()
}

/// The options that are set, as one word.
fn combination(flags: [(bool, &str); 2]) -> String {
    let set: Vec<_> = flags.iter().filter(|flag| flag.0).map(|flag| flag.1).collect();
    either(set.is_empty(), "plain", &set.join("_"))
}

fn attempt_option(attempt: &Option<Attempt>) -> String {
    attempt.as_ref().map_or(String::new(), |attempt| format!("try_{:?}", attempt.fetch))
}

fn test_options(test: &Test) -> Vec<String> {
    vec![either(test.fallible, "fallible", "bool"), attempt_option(&test.attempt)]
}

fn span_option(span: &Span) -> String {
    match span {
        Span::Literal { suffix, .. } => variant(suffix),
        Span::Scripted(_, time_type) => format!("scripted_{time_type:?}"),
        Span::Range(_) => "range".into(),
    }
}

fn number_option(number: &Number) -> String {
    match number {
        Number::Literal(value) => either(*value == 0, "zero", "literal"),
        Number::Scripted(_) => "scripted".into(),
        Number::Range(_) => "range".into(),
    }
}

fn source_option<T>(source: &Source<T>, name: &str) -> String {
    match source {
        Source::Absent => format!("no_{name}"),
        Source::Super => format!("super_{name}"),
        Source::Own(_) => format!("own_{name}"),
    }
}

fn subtree_options(node: &Node, index: usize, callee: &Tree) -> Vec<String> {
    let has_body = |wanted: &dyn Fn(&Kind) -> bool| node.children.iter().any(|b| wanted(&b.kind));
    let mut options = vec![
        source_option(&callee.clock, "clock"),
        source_option(&callee.random, "random"),
        callee
            .error
            .map_or("no_error".into(), |it| either(it.is_super, "super_error", "own_error")),
        either(callee.blackboard.is_some(), "blackboard", ""),
        either(node.children.len() > 1, "slots", ""),
        either(has_body(&|kind| matches!(kind, Kind::Slot { .. })), "forwards", ""),
        either(
            has_body(&|kind| matches!(kind, Kind::Subtree { tree, .. } if *tree == index)),
            "inside_itself",
            "",
        ),
    ];
    options.extend(callee.parameters.iter().map(|value| either(value.by_ref, "ref", "copy")));
    options
}

fn options(node: &Node, program: &Program) -> Vec<String> {
    let mut options = match &node.kind {
        Kind::Condition(test) | Kind::WaitUntil(test) => test_options(test),
        Kind::Action { attempt, effect, .. } => vec![variant(effect), attempt_option(attempt)],
        Kind::Task { cue, lent, names_type } => {
            let shift = cue.shift.as_ref().map_or(String::new(), variant);
            vec![variant(lent), either(*names_type, "names_type", ""), shift]
        }
        Kind::Await { kept, attempt, .. } => {
            vec![either(kept.is_some(), "kept", "plain"), attempt_option(attempt)]
        }
        Kind::Wait(span) | Kind::Every(span) => vec![span_option(span)],
        Kind::WaitTicks(count) | Kind::Repeat(count) | Kind::Retry(count) => {
            vec![number_option(count)]
        }
        Kind::Let(value, _, fetch) => vec![variant(fetch), either(value.by_ref, "ref", "copy")],
        Kind::Fired(event) | Kind::WaitFor(event) => vec![variant(event)],
        Kind::Log(cue) => vec![
            either(node.children.is_empty(), "leaf", "decorator"),
            either(cue.is_some(), "arguments", ""),
        ],
        Kind::Sequence { implicit } => vec![either(*implicit, "implicit", "explicit")],
        Kind::Parallel { success, failure, on_conflict } => {
            let thresholds = match success {
                Some(_) => either(failure.is_some(), "both", "success"),
                None => either(failure.is_some(), "failure", "plain"),
            };
            on_conflict.iter().map(variant).chain([thresholds]).collect()
        }
        Kind::Race { on_conflict } => on_conflict.iter().map(variant).collect(),
        Kind::If(test) => {
            let chains =
                |other: &Node| either(matches!(other.kind, Kind::If(_)), "else_if", "else");
            [test_options(test), vec![node.children.get(1).map_or("no_else".into(), chains)]]
                .concat()
        }
        Kind::Random { weights, fallback, no_repeat } => {
            let flags = combination([(*fallback, "fallback"), (*no_repeat, "no_repeat")]);
            weights.iter().map(number_option).chain([flags]).collect()
        }
        Kind::Utility { margin, fallback, .. } => {
            vec![combination([(*fallback, "fallback"), (margin.is_some(), "margin")])]
        }
        Kind::For(item, _) => vec![either(item.by_ref, "ref", "copy")],
        Kind::Control(_, lent) => vec![variant(lent)],
        Kind::Guard { test, hard } => {
            [test_options(test), vec![either(*hard, "hard", "soft")]].concat()
        }
        Kind::Timeout { hard, span } => vec![either(*hard, "hard", "soft"), span_option(span)],
        Kind::Cooldown { after_success, span, shared } => {
            let options = [either(*after_success, "after_success", "plain"), span_option(span)];
            shared.iter().map(variant).chain(options).collect()
        }
        Kind::Once { remember } => vec![either(*remember, "remember", "plain")],
        Kind::Finally { takes_ending, .. } => vec![either(*takes_ending, "ending", "plain")],
        Kind::Try { on_end } => vec![
            either(*on_end, "on_end", "on_halt"),
            either(matches!(node.children[1].kind, Kind::Slot { .. }), "slot_outro", ""),
        ],
        Kind::Subtree { tree, fills, .. } => {
            let receives =
                either(fills.iter().any(|fill| !fill.received.is_empty()), "receives", "");
            [subtree_options(node, *tree, &program.trees[*tree]), vec![receives]].concat()
        }
        Kind::Slot { handed, .. } => {
            vec![
                either(node.children.is_empty(), "", "default"),
                either(handed.is_empty(), "", "hands"),
            ]
        }
        _ => Vec::new(),
    };
    options.push(either(node.label.is_some(), "label", ""));
    options.push(either(node.claims != 0, "claims", ""));
    options.push(either(node.children.len() > 64, "wide", ""));
    options
}

#[test]
fn every_kind_and_option_is_ticked() {
    let mut seen = BTreeSet::new();
    for Case { program, moves, .. } in default_cases() {
        let mut interpreter = Interpreter::new(&program);
        interpreter.play_all(&moves);
        for node in interpreter.visited() {
            let kind = variant(&node.kind);
            seen.extend(options(node, &program).iter().map(|option| format!("{kind} {option}")));
            seen.insert(kind);
        }
    }
    let with_options = OPTIONS.iter().flat_map(|(kind, options)| {
        options.split_whitespace().map(move |option| format!("{kind} {option}"))
    });
    let wanted = bt_runtime::Kind::__ALL.iter().map(variant).chain(with_options);
    let wanted = wanted.chain(["SequenceMemory".into()]);
    let missing: Vec<String> = wanted.filter(|feature| !seen.contains(feature)).collect();
    assert!(missing.is_empty(), "never ticked: {missing:?}");
}

#[test]
fn rare_situations_arise() {
    let mut heard = String::new();
    let (mut most_ticked, mut most_running) = (0, 0);
    for Case { program, moves, .. } in default_cases() {
        let mut interpreter = Interpreter::new(&program);
        for next in moves {
            heard.extend(interpreter.play(next).calls);
            heard.extend(interpreter.reports().iter().cloned());
            most_running = most_running.max(interpreter.running().len());
        }
        most_ticked = most_ticked.max(interpreter.visited().count());
    }
    for situation in
        ["conflict:", "error:", "Refused", "Halted(", "finally:Halted", "read:N", "busy", ":cancel"]
    {
        assert!(heard.contains(situation), "`{situation}` never arises");
    }
    let without_numbers = heard.replace(|it: char| it.is_ascii_digit() || it == '+', "");
    for call in ["a:pause", "a:resume", "k:pause", "k:resume"] {
        assert!(without_numbers.contains(call), "`{call}` is never made");
    }
    assert!(most_ticked > 200, "at most {most_ticked} nodes of one tree are ticked");
    assert!(most_running > 100, "at most {most_running} nodes run at once");
}

#[test]
fn each_kind_is_held_up_in_several_trees() {
    let mut trees = BTreeMap::new();
    for Case { program, moves, .. } in default_cases() {
        let (mut interpreter, mut seen) = (Interpreter::new(&program), BTreeSet::new());
        for next in moves {
            interpreter.play(next);
            seen.extend(
                interpreter.delays().iter().map(|(delay, node)| (*delay, variant(&node.kind))),
            );
        }
        seen.into_iter().for_each(|key| *trees.entry(key).or_insert(0) += 1);
    }
    let wanted = DELAYS.iter().flat_map(|&(delay, kinds)| {
        kinds.split_whitespace().map(move |kind| (delay, kind.to_string()))
    });
    let rare: Vec<_> = wanted.filter(|key| trees.get(key).is_none_or(|&count| count < 2)).collect();
    assert!(rare.is_empty(), "seen in at most one tree: {rare:?}");
}

/// A tree without `try`, and a subtree from another invocation, are each compiled differently.
#[test]
fn about_half_of_the_programs_have_outros_and_half_are_split() {
    fn has_try(node: &Node) -> bool {
        matches!(node.kind, Kind::Try { .. }) || node.children.iter().any(has_try)
    }
    let with_outros =
        default_cases().filter(|case| case.program.trees.iter().any(|tree| has_try(&tree.body)));
    let split = default_cases().filter(|case| case.program.is_split);
    for count in [with_outros.count(), split.count()] {
        assert!((SAMPLE * 2 / 5..SAMPLE * 3 / 5).contains(&count), "{count} of {SAMPLE}");
    }
}

#[test]
fn wrapping_adds_nodes_and_changes_no_calls() {
    let mut added = 0;
    for Case { program, wrapped, moves } in default_cases() {
        let Some(wrapped) = wrapped else { continue };
        let (mut plain, mut wrapped) = (Interpreter::new(&program), Interpreter::new(&wrapped));
        assert_eq!(compare(&moves, &plain.play_all(&moves), &wrapped.play_all(&moves)), Ok(()));
        added += wrapped.node_count() - plain.node_count();
    }
    assert!(added > SAMPLE, "only {added} nodes were added");
}
