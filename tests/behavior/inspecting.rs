//! The node table, the stacks and the observer.

use std::fmt;

use bt_runtime::{Conflict, Kind, Node, Observer, Tree, behavior_tree};

use crate::stage::{Failure, Running};

const FIRST_LINE: u32 = line!();
behavior_tree! {
    tree Outer(open: &bool) {
        guard(*open) "gate" {
            subtree Both() {
                #[claims(arm)]
                right => wait_ticks(2),
                left => wait_ticks(1),
            }
        }
    }

    tree Both() { parallel { slot left, invert { slot right } } }
}

#[derive(Default)]
struct Story(Vec<String>);

impl Observer for Story {
    fn on_halt(&mut self, node: Node, cause: Option<Node>) {
        self.0.push(format!(
            "{node} by {}",
            cause.map_or("the tree", |cause| cause.kind().keyword())
        ));
    }

    fn on_log(&mut self, _: Node, text: fmt::Arguments<'_>) {
        self.0.push(text.to_string());
    }

    fn on_error(&mut self, node: Node, error: Option<&dyn fmt::Debug>) {
        self.0.push(format!("{}: {error:?}", node.kind()));
    }

    fn on_conflict(&mut self, Conflict { branch, holder, resource, .. }: Conflict) {
        self.0.push(format!("{branch} wants {resource} of {holder}"));
    }
}

#[test]
fn the_table_has_each_node_as_it_was_written() {
    let [guard, call, right, _] = Outer::INFO.nodes() else { panic!("{}", Outer::INFO) };
    assert_eq!(
        (guard.kind(), guard.source(), guard.label()),
        (Kind::Guard, "guard(*open)", Some("gate"))
    );
    assert_eq!((Outer::INFO.file(), guard.line(), guard.column()), (file!(), FIRST_LINE + 3, 9));
    assert_eq!(call.subtree().map(|tree| tree.name()), Some("Both"));
    assert_eq!(
        (right.parent(), right.arm(), right.claims()),
        (Some(1), Some("right"), &["arm"][..])
    );
    assert_eq!((Outer::NODES, Outer::MAX_DEPTH, Outer::MAX_STACKS), (8, 6, 3));
}

#[test]
fn stacks_and_the_display_go_through_subtrees_and_slots() {
    let mut tree = Outer::new();
    assert_eq!(tree.stacks().count(), 0);
    tree.tick(&true);
    assert_eq!(
        tree.stacks().map(|stack| stack.to_string()).collect::<Vec<_>>(),
        [
            "guard \"gate\" > subtree Both() > parallel",
            "slot left > wait_ticks(1)",
            "invert > slot right > wait_ticks(2)",
        ]
    );
    tree.tick(&true);
    let picture = "\
Outer
└─▶ guard(*open) \"gate\"
    └─▶ subtree Both()
        └─▶ parallel
            ├── slot left
            │   └── left => wait_ticks(1)
            └─▶ invert
                └─▶ slot right
                    └─▶ right => wait_ticks(2)
";
    assert_eq!(tree.display().to_string(), picture);
}

#[test]
fn a_halt_names_its_cause() {
    let (mut tree, mut story) = (Outer::new(), Story::default());
    tree.tick(&true);
    tree.tick(&true);
    let mut twin = Story::default();
    assert_eq!(tree.tick_observed(&mut story, &false), Failure);
    let halted = ["wait_ticks(2)", "slot right", "invert", "parallel", "subtree Both()"];
    assert_eq!(story.0, halted.map(|node| format!("{node} by guard")));
    tree.tick(&true);
    tree.halt_observed(&mut twin as &mut dyn Observer, &true);
    assert_eq!(twin.0.last().unwrap(), "guard \"gate\" by the tree");
}

#[test]
fn errors_are_shown_where_they_are_debug() {
    struct Opaque;
    behavior_tree! {
        tree T() {
            selector {
                condition(Err::<bool, _>("jammed")),
                action(Err::<(), _>(Opaque)),
                sequence { let n: u8 = Err(7)?, condition(n > 0) },
                sequence { let n: u8 = None?, condition(n > 0) },
                log("gave up after {}", 4) { condition(false) },
            }
        }
    }
    let mut story = Story::default();
    assert_eq!(T::new().tick_observed(&mut story), Failure);
    assert_eq!(
        story.0,
        [
            "condition: Some(\"jammed\")",
            "action: None",
            "let: Some(7)",
            "gave up after 4",
            "gave up after 4: Failure",
        ]
    );
}

#[test]
fn a_conflict_names_both_branches_and_the_resource() {
    behavior_tree! {
        tree T() {
            parallel(on_conflict = wait) {
                #[claims(legs, voice)]
                wait_ticks(1),
                #[claims(arm, voice)]
                wait_ticks(2),
            }
        }
    }
    let mut story = Story::default();
    assert_eq!(T::new().tick_observed(&mut story), Running);
    assert_eq!(story.0, ["wait_ticks(2) wants voice of wait_ticks(1)"]);
}
