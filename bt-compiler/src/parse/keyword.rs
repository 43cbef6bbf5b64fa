//! The word that a node starts with, and what was meant if it is none.

use proc_macro2::{Delimiter, TokenTree};

use super::cursor::Cursor;
use crate::code::scan::{is_group, is_punct, path_len};
use crate::nodes::Kind;
use crate::report::{Result, fail, nearest};

/// What other libraries call our nodes, in lower case and without underscores.
const FOREIGN_NAMES: &[(&[&str], Kind)] = &[
    (&["fallback", "select", "sel", "choice"], Kind::Selector),
    (&["seq", "sequencer", "sequencewithmemory", "sequencestar"], Kind::Sequence),
    (&["reactivefallback"], Kind::ReactiveSelector),
    (&["inverter", "not", "negate"], Kind::Invert),
    (&["succeeder", "alwayssucceed", "alwayssuccess"], Kind::ForceSuccess),
    (&["failer", "alwaysfail", "alwaysfailure"], Kind::ForceFailure),
    (&["repeater"], Kind::Repeat),
    (&["retryuntilsuccessful"], Kind::Retry),
    (&["keeprunninguntilfailure", "untilfail", "repeatuntilfail"], Kind::UntilFailure),
    (&["loop", "repeatforever"], Kind::Forever),
    (&["precondition"], Kind::Guard),
    (&["whenall", "parallelall", "whenany", "join"], Kind::Parallel),
    (&["sleep", "delay"], Kind::Wait),
    (&["runonce", "oneshot"], Kind::Once),
    (&["ifthenelse"], Kind::If),
    (&["switch"], Kind::Match),
];

pub fn parse(input: &mut Cursor) -> Result<Kind> {
    let span = input.span();
    if input.at_group(Delimiter::Brace) {
        return fail(span, "braces need a node before them, such as `sequence`");
    } else if input.at(",") || input.at(";") {
        return fail(
            span,
            format!("there is no node before this `{}`; remove it", input.rest()[0]),
        );
    }
    let is_path = path_len(input.rest()) > 1;
    let Some(word) = input.ident().map(|word| word.to_string()) else {
        return fail(span, "expected a node, such as `sequence { … }` or `action(…)`");
    };
    if let Some(kind) = Kind::from_keyword(&word) {
        return Ok(kind);
    }
    let is_rust = matches!(input.rest(), [TokenTree::Punct(next), ..]
        if !",;".contains(next.as_char()) && !is_path);
    let is_type = word.starts_with(char::is_uppercase);
    let advice = match kind_meant_by(&word).filter(|_| !is_rust && !is_path) {
        _ if word == "else" => {
            return fail(span, "`else` must follow the braces of an `if`, with no `,` between");
        }
        _ if word == "on_halt" || word == "on_end" => {
            let message =
                format!("`{word}` must follow the braces of a `try`, with no `,` between");
            return fail(span, message);
        }
        _ if word == "tree" => "a tree is declared beside this one, and run with `subtree`".into(),
        _ if word == "Status" => "to give a fixed result, write `action(Status::Success)`".into(),
        _ if word.eq_ignore_ascii_case("while") => {
            "to repeat while a test holds, write `guard(test) { forever { … } }`".into()
        }
        Some(kind) => format!("did you mean `{}`?", kind.keyword()),
        None if is_type && has_children(input.rest()) => {
            format!("a composite of your own is run with `control({word}…) {{ … }}`")
        }
        None if is_type => {
            format!("a task is run with `task({word}…)`, and a tree with `subtree {word}(…)`")
        }
        None => "Rust code goes inside `action(…)` or `condition(…)`".to_owned(),
    };
    fail(span, format!("there is no node `{word}`; {advice}"))
}

/// Whether braces with nodes follow a type's name, and not the fields of a struct.
fn has_children(after_name: &[TokenTree]) -> bool {
    let until_separator =
        after_name.iter().take_while(|it| !is_punct(it, ',') && !is_punct(it, ';'));
    let braces = until_separator.filter_map(|token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            Some(Vec::from_iter(group.stream()))
        }
        _ => None,
    });
    let starts_node = |inside: Vec<TokenTree>| match &inside[..] {
        [TokenTree::Ident(_), next, ..] => !matches!(next, TokenTree::Punct(_)),
        _ => false,
    };
    braces.take(1).any(starts_node)
}

/// The kind that an unknown word probably means.
fn kind_meant_by(word: &str) -> Option<Kind> {
    let plain = word.to_lowercase().replace('_', "");
    let ours = Kind::ALL.iter().copied().find(|kind| kind.keyword().replace('_', "") == plain);
    let foreign = FOREIGN_NAMES.iter().find(|(names, _)| names.contains(&plain.as_str()));
    let keywords = Kind::ALL.iter().map(|kind| kind.keyword());
    ours.or(foreign.map(|(_, kind)| *kind)).or_else(|| Kind::from_keyword(nearest(word, keywords)?))
}

/// The braces of a node that could not be parsed, if they surely hold nodes.
pub fn children_of(tokens: &[TokenTree]) -> Option<&proc_macro2::Group> {
    use crate::nodes::Children::{Many, One};
    let [TokenTree::Ident(word), between @ .., TokenTree::Group(braces)] = tokens else {
        return None;
    };
    let word = word.to_string();
    let kind = kind_meant_by(&word).filter(|kind| matches!(kind.children(), One | Many))?;
    let fits = match between {
        // The mistake may be in its `else` or its outro, after these have been parsed.
        _ if matches!(kind, Kind::If | Kind::Try) => false,
        // `guard { me.safe }` has its test in the wrong brackets.
        [] => kind.keyword() != word && !kind.usage().contains('('),
        [first, ..] => is_group(first, Delimiter::Parenthesis),
    };
    (fits && braces.delimiter() == Delimiter::Brace && !braces.stream().is_empty())
        .then_some(braces)
}
