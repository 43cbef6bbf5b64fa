use core::fmt;

use super::{Node, NodeState, Stacks, TreeInfo};

/// Prints a tree as an outline, with `▶` before each running node.
///
/// ```
/// use bt_runtime::{Tree, behavior_tree};
///
/// behavior_tree! {
///     tree Nap() { sequence { condition(true), wait_ticks(3) "doze" } }
/// }
///
/// let mut tree = Nap::new();
/// tree.tick();
/// assert_eq!(tree.display().to_string(), "\
/// Nap
/// └─▶ sequence
///     ├── condition(true)
///     └─▶ wait_ticks(3) \"doze\"
/// ");
/// ```
#[derive(Clone, Debug)]
#[must_use = "this prints nothing until it is formatted"]
pub struct TreeDisplay<'a> {
    tree: &'static TreeInfo,
    stacks: Option<Stacks<'a>>,
    states: &'a [NodeState],
}

/// The rails to the left of a line, innermost first.
struct Indent<'a> {
    outer: Option<&'a Indent<'a>>,
    rail: &'static str,
}

impl<'a> TreeDisplay<'a> {
    pub(crate) fn new(tree: &'static TreeInfo, stacks: Option<Stacks<'a>>) -> Self {
        Self { tree, stacks, states: &[] }
    }

    /// Also says how each node that is not running last ended. `states` is indexed by node id.
    #[cfg(feature = "testing")]
    pub(crate) fn with_endings(self, states: &'a [NodeState]) -> Self {
        Self { states, ..self }
    }

    fn is_running(&self, node: Node) -> bool {
        let mut stacks = self.stacks.clone().into_iter().flatten();
        stacks.any(|stack| stack.top().ancestry().any(|frame| frame == node))
    }

    fn branch(
        &self,
        f: &mut fmt::Formatter<'_>,
        nodes: impl Iterator<Item = Node>,
        indent: &Indent<'_>,
        may_be_running: bool,
    ) -> fmt::Result {
        let mut nodes = nodes.peekable();
        while let Some(node) = nodes.next() {
            let (joint, rail) =
                if nodes.peek().is_some() { ('├', "│   ") } else { ('└', "    ") };
            let running = may_be_running && self.is_running(node);
            write!(f, "{indent}{joint}─{} ", if running { '▶' } else { '─' })?;
            let info = node.info();
            if let Some(arm) = info.arm() {
                write!(f, "{arm} => ")?;
            }
            f.write_str(info.source())?;
            if let Some(label) = info.label() {
                write!(f, " {label:?}")?;
            }
            match self.states.get(node.id()) {
                None | Some(NodeState::Ready | NodeState::Running) => writeln!(f)?,
                Some(_) if running => writeln!(f)?,
                Some(ending) => writeln!(f, "  [{ending:?}]")?,
            }
            self.branch(f, node.children(), &Indent { outer: Some(indent), rail }, running)?;
        }
        Ok(())
    }
}

impl fmt::Display for TreeDisplay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.tree.name())?;
        self.branch(f, [self.tree.root()].into_iter(), &Indent { outer: None, rail: "" }, true)
    }
}

impl fmt::Display for Indent<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(outer) = self.outer {
            outer.fmt(f)?;
        }
        f.write_str(self.rail)
    }
}
