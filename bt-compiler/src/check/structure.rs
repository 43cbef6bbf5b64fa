//! Nodes that cannot work where they stand.

use proc_macro2::Span;

use crate::facts::{Analysis, Fact, YES};
use crate::nodes::{Earlier, Kind, Needs, Plan};
use crate::report::Errors;
use crate::syntax::{Amount, Key, MAX_RIVALS, Node, Tree};

pub fn check(tree: &Tree, analysis: &Analysis, errors: &mut Errors) {
    settings(tree, errors);
    misplaced_let(&tree.root, errors);
    for node in tree.root.walk() {
        thresholds(node, errors);
        receivers(node, errors);
        restart(tree, node, errors);
        if !matches!(node.kind(), Kind::Sequence | Kind::Invalid) {
            node.children.iter().for_each(|child| misplaced_let(child, errors));
        }
        if node.remembers_child() {
            node.children.iter().for_each(|child| skipped_let(child, errors));
        }
        if matches!(node.kind(), Kind::Sequence | Kind::Selector) {
            unreachable_sibling(node, errors);
        }
    }
    for requirement in requirements(tree, analysis) {
        if requirement.fact == Fact::Known(!requirement.must_be) {
            errors.add(requirement.span, requirement.message);
        }
    }
}

/// Something that must hold. If it depends on a subtree, the generated code checks it.
pub struct Requirement {
    pub fact: Fact,
    pub must_be: bool,
    pub span: Span,
    pub message: String,
}

const NEVER_YIELDS: &str =
    "can never fail on tests alone, so those below it could never keep running";

pub fn requirements(tree: &Tree, analysis: &Analysis) -> Vec<Requirement> {
    let mut requirements = Vec::new();
    for node in tree.root.walk() {
        requirements.extend(node.higher_children().iter().map(|child| Requirement {
            fact: analysis.facts(child).fails_on_tests,
            must_be: true,
            span: child.span,
            message: format!(
                "this child of a `priority` {NEVER_YIELDS}; start it with a `condition` or a \
                 `guard`, or use `selector`"
            ),
        }));
        if let Some(callee) = node.call().and_then(|call| call.path.segments.last()) {
            requirements.extend(node.children.iter().map(|body| Requirement {
                fact: analysis.suits_slot(body),
                must_be: true,
                span: body.span,
                message: format!(
                    "with this body, a child of a `priority` in `{}` {NEVER_YIELDS}; start the \
                     body with a `condition` or a `guard`",
                    callee.ident
                ),
            }));
            requirements.push(Requirement {
                fact: analysis.defaults_suit(node),
                must_be: true,
                span: node.span,
                message: format!(
                    "with the default of a slot, a child of a `priority` in `{}` {NEVER_YIELDS}; \
                     fill that slot, or start its default with a `condition` or a `guard`",
                    callee.ident
                ),
            });
        }
        requirements.extend(few_rivals(node, analysis));
        if let (Plan::Items, Some(body)) = (node.plan(), node.children.last()) {
            must_finish(body, node.kind(), analysis, &mut requirements);
        }
    }
    requirements
}

fn few_rivals(node: &Node, analysis: &Analysis) -> Option<Requirement> {
    let (fact, which) = match node.plan() {
        _ if node.children.len() <= MAX_RIVALS => return None,
        Plan::Pausing => (YES, "(resume)`"),
        Plan::Chain(order) if order.earlier != Earlier::Skipped => {
            (analysis.facts(node).lingers, "` with a `try` beneath it")
        }
        _ => return None,
    };
    Some(Requirement {
        fact,
        must_be: false,
        span: node.span,
        message: too_many_rivals(node, which),
    })
}

pub fn too_many_rivals(node: &Node, which: &str) -> String {
    let keyword = node.kind().keyword();
    format!("a `{keyword}{which} may have at most {MAX_RIVALS} children; nest some in a second one")
}

/// Blames the innermost nodes that can keep running.
fn must_finish(node: &Node, owner: Kind, analysis: &Analysis, requirements: &mut Vec<Requirement>) {
    let fact = analysis.facts(node).runs;
    if !fact.possible() {
        return;
    }
    let children = || node.children.iter().map(|child| analysis.facts(child).runs);
    let inherited = match fact {
        Fact::Known(_) => children().any(|runs| runs == fact),
        Fact::Computed(_) => node.kind() != Kind::Subtree,
    };
    if inherited {
        node.children.iter().for_each(|child| must_finish(child, owner, analysis, requirements));
        return;
    }
    let advice = match node.kind() {
        Kind::Subtree => "end each of its actions with `;`, or use `for`",
        _ => "to run it for each item in turn, use `for`",
    };
    let (keyword, owner) = (node.kind().keyword(), owner.keyword());
    let message = format!(
        "this `{keyword}` can keep running, but the children of `{owner}` must finish at once; {advice}"
    );
    requirements.push(Requirement { fact, must_be: false, span: node.span, message });
}

fn settings(tree: &Tree, errors: &mut Errors) {
    let first = |needs| tree.root.walk().find(|node| node.kind().description().needs == needs);
    if let Some(node) = first(Needs::Clock).filter(|_| tree.clock.is_none()) {
        let message = format!(
            "`{}` needs the time: start the tree with `clock = …;`, giving a `Duration` or a \
             `Micros`, or with `clock = super;` if it is only ever a subtree",
            node.kind().keyword()
        );
        errors.add(node.span, message);
    }
    let is_drawn =
        |node: &&Node| matches!(node.typed.behavior().amount(), Some(Amount::Range { .. }));
    let draws = first(Needs::Seed).map(|node| (node, "`random`"));
    let draws = draws.or_else(|| tree.root.walk().find(is_drawn).map(|node| (node, "a range")));
    if let Some((node, what)) = draws.filter(|_| tree.random.is_none()) {
        let message = format!(
            "{what} needs a seed: start the tree with `random = …;`, giving a `u32`, or with \
             `random = super;` if it is only ever a subtree"
        );
        errors.add(node.span, message);
    }
    let fields = tree.blackboard.iter().flat_map(|blackboard| &blackboard.fields);
    for field in fields.filter(|field| tree.is_const && field.initial.is_none()) {
        let message =
            format!("a `const tree` cannot call `Default`: give `{}` an initial value", field.name);
        errors.add(field.name.span(), message);
    }
}

fn thresholds(node: &Node, errors: &mut Errors) {
    let Some(fork) = node.parallel() else { return };
    // A child that could not be parsed may stand for several.
    if node.children.iter().any(|child| child.kind() == Kind::Invalid) {
        return;
    }
    let children = node.children.len();
    for (name, threshold) in [("success", fork.success), ("failure", fork.failure)] {
        if let Some((_, span)) = threshold.filter(|(count, _)| !(1..=children).contains(count)) {
            errors.add(
                span,
                format!("`{name}` must be from 1 to {children}, the number of children"),
            );
        }
    }
}

fn receivers(node: &Node, errors: &mut Errors) {
    let Some(call) = node.call() else { return };
    for body in &node.children {
        let Some(Key::Slot { name, receives, .. }) = body.key() else { continue };
        if receives.len() > call.lent.len() {
            let (names, lent) = (receives.len(), call.lent.len());
            let message = format!(
                "`{name}` names {names} of the subtree's references, but the call lends {lent}; \
                 a slot's body receives only what the subtree was lent"
            );
            errors.add(name.span(), message);
        }
    }
}

fn restart(tree: &Tree, node: &Node, errors: &mut Errors) {
    let Some(span) = node.restart else { return };
    if tree.save.is_none() && !tree.broken {
        let message = format!(
            "`{}` is never restored: give it `#[save]` or `#[save(durable)]`, or remove this",
            tree.name
        );
        errors.add(span, message);
    } else if node.kind() == Kind::Let {
        errors.add(span, "a `let` cannot restart alone; put `#[save(restart)]` on its `sequence`");
    }
}

fn misplaced_let(node: &Node, errors: &mut Errors) {
    if node.kind() == Kind::Let {
        let message = "a `let` stores a value for its later siblings in a `sequence`; \
                       put it in one with the nodes that use it";
        errors.add(node.span, message);
    }
}

fn skipped_let(node: &Node, errors: &mut Errors) {
    if node.kind() == Kind::Let {
        let message = "a `sequence(memory)` may start after this `let`, whose value would then be \
                       missing; move it before the sequence, or keep the value in the blackboard";
        errors.add(node.span, message);
    }
}

fn unreachable_sibling(node: &Node, errors: &mut Errors) {
    for pair in node.children.windows(2) {
        if pair[0].never_ends() {
            let message = format!(
                "this is never reached, since the `{}` before it never ends; to run both, put them in a `race`",
                pair[0].kind().keyword()
            );
            errors.add(pair[1].span, message);
        }
    }
}
