//! What can be told of the user's Rust without its types.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::{BinOp, Expr};

use super::Finding;
use super::unfolded::Unfolded;
use crate::code::scan::{is_punct, is_word};
use crate::code::{Code, one_line};
use crate::nodes::{Kind, Typed};
use crate::suspicion::Suspicion;
use crate::syntax::Node;

/// The standard methods that take items out of what they are called on.
const CONSUMING: &[&str] = &[
    "by_ref",
    "drain",
    "extract_if",
    "pop",
    "pop_back",
    "pop_first",
    "pop_front",
    "pop_last",
    "recv",
    "remove",
    "split_off",
    "swap_remove",
    "try_iter",
    "try_recv",
];
/// After one of these, a chain of calls works on a copy.
const COPYING: &[&str] = &["clone", "collect", "to_owned", "to_vec"];

impl Code {
    pub(super) fn is_false(&self) -> bool {
        self.as_name().is_some_and(|word| word == "false")
    }

    pub(super) fn may_cut_short(&self) -> bool {
        self.may_leave() || !self.leaves_only_by_questions()
    }

    /// Of an action: it gives `()`, and cannot leave before that.
    pub(super) fn surely_succeeds(&self) -> bool {
        !self.may_cut_short() && (self.gives_nothing() || self.assigned_place().is_some())
    }

    /// What it assigns to, if it is one assignment.
    fn assigned_place(&self) -> Option<String> {
        let ends_statement = self.tokens.last().is_some_and(|last| is_punct(last, ';'));
        let tokens = &self.tokens[..self.tokens.len() - usize::from(ends_statement)];
        if !tokens.iter().any(|it| is_punct(it, '=')) || !crate::parse::suits_syn(tokens) {
            return None;
        }
        use BinOp::{
            AddAssign, BitAndAssign, BitOrAssign, BitXorAssign, DivAssign, MulAssign, SubAssign,
        };
        let place = match syn::parse2(tokens.iter().cloned().collect()).ok()? {
            Expr::Assign(it) => it.left,
            Expr::Binary(it) => match it.op {
                AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) => it.left,
                BitAndAssign(_) | BitOrAssign(_) | BitXorAssign(_) => it.left,
                _ => return None,
            },
            _ => return None,
        };
        Some(one_line(&Vec::from_iter(place.into_token_stream())))
    }

    /// The first call in it that empties something, as `drain` does.
    fn consuming_call(&self) -> Option<String> {
        let mut pending = vec![self.to_token_stream()];
        while let Some(stream) = pending.pop() {
            let tokens = Vec::from_iter(stream);
            let mut is_copy = false;
            for (index, token) in tokens.iter().enumerate() {
                let follows = |symbol| index > 0 && is_punct(&tokens[index - 1], symbol);
                match (token, tokens.get(index + 1)) {
                    (TokenTree::Ident(name), _) if COPYING.iter().any(|it| name == it) => {
                        is_copy = true
                    }
                    (TokenTree::Ident(name), Some(TokenTree::Group(arguments))) if !is_copy => {
                        let takes = name == "take" && takes_out(arguments.stream());
                        if takes || (follows('.') && CONSUMING.iter().any(|it| name == it)) {
                            return Some(name.to_string());
                        }
                    }
                    (TokenTree::Group(group), _) => pending.push(group.stream()),
                    _ => {}
                }
            }
        }
        None
    }
}

/// `Option::take` and `mem::take` do, and `Iterator::take`, which is given a count, does not.
fn takes_out(arguments: TokenStream) -> bool {
    let arguments = Vec::from_iter(arguments);
    arguments.is_empty() || matches!(&arguments[..], [_, word, ..] if is_word(word, "mut"))
}

impl Node {
    pub(super) fn assigned_place(&self) -> Option<String> {
        if let Typed::Action(it) = &self.typed { it.0.assigned_place() } else { None }
    }

    pub(super) fn uses_something_up(&self) -> bool {
        let code = match &self.typed {
            Typed::Condition(it) => Some(&it.0),
            Typed::Let(it) => it.1.as_ref(),
            _ => None,
        };
        code.is_some_and(|code| code.consuming_call().is_some())
    }
}

pub fn consuming_loops(whole: &Unfolded<'_>) -> Vec<Finding> {
    let consuming = |id| {
        let Typed::For(it) = &whole[id].node.typed else { return None };
        let call = it.1.consuming_call()?;
        Some(Finding {
            suspicion: Suspicion::ConsumingFor,
            subject: id,
            partner: id,
            message: format!(
                "a `for` evaluates its items again for each pass, so `{call}` is called again, and \
                 items are lost"
            ),
            mend:
                "store them first, with `let ref items: Vec<Type> = …`; or take one for each pass, \
                   with `until_failure { let item: Type = queue.pop()?, … }`"
                    .into(),
        })
    };
    whole.of_kind(Kind::For).filter(|&id| whole.is_own(id)).filter_map(consuming).collect()
}
