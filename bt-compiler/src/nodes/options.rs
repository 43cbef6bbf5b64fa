//! The named options of nodes, such as `hard`. The parser accepts only these, and the editor offers
//! them all.

use super::Kind;

/// Written `name`, or `name = value` if it has `words` or an `example`.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "source", derive(serde::Serialize))]
#[cfg_attr(not(feature = "source"), expect(dead_code, reason = "only the tools read some fields"))]
pub struct NodeOption {
    /// The word that it starts with.
    pub name: &'static str,
    /// Every value that it may have, if it takes no others.
    pub words: &'static [&'static str],
    /// One value, if it takes any expression or number.
    pub example: &'static str,
    /// What it does, in a designer's words.
    pub meaning: &'static str,
}

const fn flag(name: &'static str, meaning: &'static str) -> NodeOption {
    NodeOption { name, words: &[], example: "", meaning }
}

const fn valued(name: &'static str, example: &'static str, meaning: &'static str) -> NodeOption {
    NodeOption { example, ..flag(name, meaning) }
}

const HARD: NodeOption = flag("hard", "Halts even a protected child, and waits for no outro.");
const RESUME: NodeOption = flag("resume", "Pauses an interrupted child, which later goes on.");
const MEMORY: NodeOption = flag("memory", "Starts again at the child that failed or was halted.");
const REMEMBER: NodeOption = flag("remember", "Succeeds ever after, in place of failing.");
const NO_REPEAT: NodeOption = flag("no_repeat", "Draws each child once a round.");
const FALLBACK: NodeOption = flag("fallback", "Chooses another child when one fails.");
const MARGIN: NodeOption = valued("margin", "0.1", "Switches to a child that leads by more.");
const SUCCESS: NodeOption = valued("success", "1", "Succeeds when this many children have.");
const FAILURE: NodeOption = valued("failure", "1", "Fails when this many children have.");
const SHARED: NodeOption = valued("shared", "me.heavy", "Keeps its time in a Cooldown of yours.");
const AFTER: NodeOption =
    NodeOption { words: &["success"], ..flag("after", "Only a success starts it.") };
const ON_CONFLICT: NodeOption = NodeOption {
    words: &["wait", "fail"],
    ..flag("on_conflict", "What a child does when another holds its claim.")
};

impl Kind {
    /// They follow any other argument.
    pub fn options(self) -> &'static [NodeOption] {
        match self {
            Self::Guard | Self::Timeout => &[HARD],
            Self::Priority => &[RESUME],
            Self::Sequence => &[MEMORY],
            Self::Once => &[REMEMBER],
            Self::Random => &[NO_REPEAT, FALLBACK],
            Self::Utility => &[MARGIN, FALLBACK],
            Self::Parallel => &[SUCCESS, FAILURE, ON_CONFLICT],
            Self::Race => &[ON_CONFLICT],
            Self::Cooldown => &[AFTER, SHARED],
            _ => &[],
        }
    }
}
