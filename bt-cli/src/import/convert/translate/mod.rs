//! Turns each tree's elements into our nodes.

mod calls;
mod composites;
mod decorators;
mod leaves;
mod nav2;
mod scripted;
mod site;
mod skipping;

use std::mem::{replace, take};
use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use bt_compiler::{MAX_NESTING, MAX_NODES};

use super::catalog::Catalog;
use super::controls::Control;
use super::plan::{Node, Piece, Plan, Tree, pieces};
use super::report::{Report, quoted};
use super::script::Key;
use super::xml::Element;
use site::Site;
use skipping::{Outcome, Skip};

/// Of all trees together. It bounds the time and the memory of an import.
const MAX_ELEMENTS: usize = 200_000;

pub fn trees<'a>(catalog: &'a Catalog<'a>, report: &mut Report) -> Result<Plan<'a>> {
    let mut elements = 0;
    catalog.trees.iter().for_each(|tree| tree.element.visit(&mut |_| elements += 1));
    ensure!(
        elements <= MAX_ELEMENTS,
        "found {elements} nodes, and one import takes at most {MAX_ELEMENTS}"
    );
    let plan = Plan {
        trees: Vec::new(),
        stubs: Default::default(),
        controls: Default::default(),
        names: Default::default(),
        own_keys: 0,
    };
    let done = vec![None; catalog.trees.len()];
    let mut translator = Translator { catalog, report, plan, done, open: Vec::new() };
    for tree in 0..catalog.trees.len() {
        translator.tree(tree);
    }
    translator.warn_of_skipped_trees();
    Ok(translator.plan)
}

struct Translator<'a, 'r> {
    catalog: &'a Catalog<'a>,
    report: &'r mut Report,
    plan: Plan<'a>,
    /// For each tree of the catalog.
    done: Vec<Option<Done>>,
    /// The tree being translated is the last, after those that wait for it.
    open: Vec<Open>,
}

#[derive(Clone, Copy)]
struct Done {
    /// In the plan.
    index: usize,
    /// The longest chain of calls that starts in it.
    calls: usize,
    can_be_skipped: bool,
}

#[derive(Default)]
struct Open {
    /// In the catalog.
    tree: usize,
    calls: usize,
    needs_clock: bool,
    /// The timers of `RateController`s that their parents are yet to reset.
    timers: Vec<Key>,
}

/// What a node's parent needs of it.
#[derive(Clone, Copy)]
struct Parent {
    /// The result that has the effect of a skip there.
    skip_as: Outcome,
    /// It ticks an ended child again without resetting it.
    keeps_state: bool,
}

impl Parent {
    const KEEPING_STATE: Self = Self { skip_as: Outcome::Success, keeps_state: true };
}

impl From<Outcome> for Parent {
    fn from(skip_as: Outcome) -> Self {
        Self { skip_as, keeps_state: false }
    }
}

struct Translated {
    node: Node,
    skip: Skip,
}

impl From<Node> for Translated {
    fn from(node: Node) -> Self {
        Self { node, skip: Skip::Never }
    }
}

type Translate<'a, 'r> = fn(&mut Translator<'a, 'r>, &mut Site<'a>) -> Translated;

impl<'a, 'r> Translator<'a, 'r> {
    fn tree(&mut self, tree: usize) -> Done {
        if let Some(done) = self.done[tree] {
            return done;
        }
        let source = self.catalog.trees[tree];
        self.open.push(Open { tree, ..Open::default() });
        let Translated { node, skip } = match source.element.children.as_slice() {
            [root] => self.node(root, Outcome::Success.into()),
            _ => self.broken(&Site::of(source.element, Outcome::Success.into()), "one root").into(),
        };
        let body = self.within_limits(node);
        let Open { calls, needs_clock, .. } = self.open.pop().expect("it was pushed above");
        let done = Done { index: self.plan.trees.len(), calls, can_be_skipped: skip.is_possible() };
        self.done[tree] = Some(done);
        let declaration = self.catalog.tree_declarations[tree];
        let entries = Default::default();
        self.plan.trees.push(Tree {
            source,
            declaration,
            body,
            needs_clock,
            is_called: false,
            entries,
        });
        done
    }

    fn within_limits(&mut self, body: Node) -> Node {
        // A call may yet be put in a `sequence`, with an `action` before it.
        fn measure(node: &Node) -> (usize, usize) {
            let spare = usize::from(node.pieces().any(|it| matches!(it, Piece::Subtree(_))));
            let add =
                |(nodes, depth): (usize, usize), (more, below)| (nodes + more, depth.max(below));
            let (nodes, depth) = node.below().map(measure).fold((2 * spare, spare), add);
            (nodes + 1, depth + 1)
        }
        let excess = match measure(&body) {
            (nodes, _) if nodes > MAX_NODES => format!("have more than {MAX_NODES} nodes"),
            (_, depth) if depth > MAX_NESTING => format!("nest more than {MAX_NESTING} deep"),
            _ => return body,
        };
        let message = format!("this tree is left empty: it would {excess}; move part to a subtree");
        self.report.error(&body.place, message);
        let warning = format!("This tree is left empty, since it would {excess}.");
        Node::todo(&body.place, warning)
    }

    fn warn_of_skipped_trees(&mut self) {
        for done in self.done.iter().flatten().filter(|it| it.can_be_skipped) {
            let tree = &mut self.plan.trees[done.index];
            if !tree.is_called {
                tree.body.warnings.push("When it is skipped as a whole, the tree succeeds.".into());
            }
        }
    }

    fn node(&mut self, element: &'a Element, parent: Parent) -> Translated {
        let mut site = Site::of(element, parent);
        let scripts = site.scripts();
        let Translated { node, skip } = (self.leaf(&mut site))
            .or_else(|| self.decorator(&mut site))
            .or_else(|| self.composite(&mut site))
            .or_else(|| self.nav2(&mut site))
            .unwrap_or_else(|| self.call(&mut site));
        let mut node = site.labelled(node);
        node.closing_comments.extend(element.closing_comments.iter().cloned());
        let (comments, warnings) = site.finish();
        node.warnings.extend(warnings);
        let mut translated = scripts.around(Translated { node, skip }, parent.skip_as);
        translated.node.comments.splice(0..0, comments);
        translated
    }

    fn children(&mut self, site: &Site<'a>, parent: impl Into<Parent>) -> (Vec<Node>, Vec<Skip>) {
        let parent = parent.into();
        let children = site.element.children.iter().map(|child| self.node(child, parent));
        children.map(|it| (it.node, it.skip)).unzip()
    }

    fn with_children(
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

    /// Stands for a node with the wrong number of children, and keeps them.
    fn broken(&mut self, site: &Site<'a>, expected: &str) -> Node {
        let (name, count) = (quoted(site.id), site.element.children.len());
        let warning = format!("{name} needs {expected}, and has {count}.");
        let todo = Node::todo(site.place(), warning);
        let (children, _) = self.children(site, Outcome::Success);
        site.node(pieces!["sequence"], [todo].into_iter().chain(children).collect())
    }

    /// `rest` follows the control's name, as in `::default()`.
    fn control(&mut self, control: Control, rest: Vec<Piece>) -> Vec<Piece> {
        self.plan.controls.insert(control);
        pieces!["control(", control.name()].into_iter().chain(rest).chain(pieces![")"]).collect()
    }

    fn current(&mut self) -> &mut Open {
        self.open.last_mut().expect("a node is in a tree")
    }

    fn file(&self) -> usize {
        self.open.last().map_or(0, |open| self.catalog.trees[open.tree].file)
    }

    fn is_version_3(&self) -> bool {
        self.catalog.files[self.file()].is_version_3()
    }

    /// Also gives the timers of the `RateController`s among the children that `work` translates.
    fn with_timers<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, Vec<Key>) {
        let outer = take(&mut self.current().timers);
        (work(self), replace(&mut self.current().timers, outer))
    }
}
