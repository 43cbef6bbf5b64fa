//! What stands between a node's keyword and its label.

use proc_macro2::{Delimiter, Ident, Span, TokenTree};
use syn::Type;

use super::cursor::{self, Cursor};
use super::{amount, stored_type};
use crate::code::Code;
use crate::code::scan::{self, head_len, is_punct, is_word, starts_field, value_len};
use crate::kinds::Kind;
use crate::report::{Result, fail, nearest};
use crate::syntax::{Args, Call, Fork, OnConflict};

pub fn parse(kind: Kind, span: Span, input: &mut Cursor) -> Result<Args> {
    let incomplete = format!("this `{}` is incomplete: write `{}`", kind.keyword(), kind.usage());
    match kind {
        Kind::If if input.at_word("let") => {
            let message = "a tree has no `if let`; use `match`, or `let name: Type = option?`";
            fail(input.span(), message)
        }
        Kind::If | Kind::Match if input.at_group(Delimiter::Brace) => fail(span, incomplete),
        Kind::If | Kind::Match => input.code(head_len, &incomplete).map(Args::Code),
        Kind::Let | Kind::For => {
            let binding = input.binding(kind.usage())?;
            let value = match kind {
                Kind::Let if input.eat("=") => input.code(value_len, &incomplete)?,
                Kind::For if input.eat_word("in") => input.code(head_len, &incomplete)?,
                _ => return fail(span, incomplete),
            };
            Ok(Args::Bind { binding, value })
        }
        Kind::Slot => input.name(&incomplete).map(Args::Slot),
        Kind::Subtree => call(span, input).map(Args::Call),
        _ => Parenthesized::read(kind, span, input)?.interpret(),
    }
}

/// The usual form: `kind::<Type>(arguments)`, both optional.
struct Parenthesized {
    kind: Kind,
    span: Span,
    ty: Option<Type>,
    tokens: Vec<TokenTree>,
}

impl Parenthesized {
    fn read(kind: Kind, span: Span, input: &mut Cursor) -> Result<Self> {
        let mut ty = None;
        if input.eat("::") || input.at("<") {
            let angles = input.take(if input.at("<") { scan::angles_len(input.rest()) } else { 0 });
            if !matches!(kind, Kind::Task | Kind::Control | Kind::Changed) || angles.len() < 3 {
                return fail(span, format!("expected `{}`", kind.usage()));
            }
            ty = Some(cursor::parse(&angles[1..angles.len() - 1], span)?);
        }
        let list = input.group(Delimiter::Parenthesis);
        let mut tokens: Vec<_> = list.into_iter().flat_map(|list| list.stream()).collect();
        if tokens.last().is_some_and(|last| is_punct(last, ',')) {
            tokens.pop();
        }
        Ok(Self { kind, span, ty, tokens })
    }

    fn interpret(self) -> Result<Args> {
        use Kind::*;
        let span = self.span;
        Ok(match self.kind {
            Condition | Action | WaitUntil | Guard if self.starts_with_closure() => {
                let (name, usage) = (self.kind.keyword(), self.kind.usage());
                let message = format!("`{name}` takes the code itself, not a closure: `{usage}`");
                return fail(self.tokens[0].span(), message);
            }
            Condition | Action | WaitUntil | Fired | WaitFor => Args::Code(self.only()?),
            Log => {
                let code = Code::new(&self.tokens).map_or_else(|| self.misused(span), Ok)?;
                let format = Code::new(&self.tokens[..1]).map(|first| first.unwrapped());
                if !matches!(format.as_deref(), Some([TokenTree::Literal(_)])) {
                    return self.misused(code.span);
                }
                Args::Code(code)
            }
            Changed => match self.ty.clone() {
                Some(ty) => Args::Changed { ty, value: self.only()? },
                None => {
                    let message = "`changed` stores the value, so it needs its type: \
                                   write `changed::<Type>(value)`";
                    return fail(span, message);
                }
            },
            Task | Control => {
                let (value, lent) = self.first_and_rest()?;
                let (ty, value) = match self.ty {
                    Some(ty) => (ty, value),
                    None => stored_type::of(value, self.kind)?,
                };
                Args::Driven { ty, value, lent }
            }
            WaitTicks | Repeat | Retry => Args::Count(amount::count(self.only()?)?),
            Guard => {
                let (test, options) = self.first_and_rest()?;
                Args::Guard { test, hard: self.flag(&options, "hard", None)? }
            }
            Wait | Every => Args::Timer { duration: amount::duration(self.only()?)?, flag: false },
            Timeout | Cooldown => {
                let (duration, options) = self.first_and_rest()?;
                let flag = match self.kind {
                    Timeout => self.flag(&options, "hard", None)?,
                    _ => self.flag(&options, "after", Some("success"))?,
                };
                Args::Timer { duration: amount::duration(duration)?, flag }
            }
            Parallel | Race => Args::Fork(self.fork()?),
            Utility => match self.options(&self.parts()?, &["margin"])?.pop() {
                Some((_, Some(margin))) => Args::Code(margin),
                Some((name, None)) => return fail(name.span(), "expected `margin = 0.1`"),
                None => Args::None,
            },
            All | Any => {
                let at = self.tokens.iter().position(|token| is_word(token, "in"));
                let sides = at.map(|at| (&self.tokens[..at], &self.tokens[at + 1..]));
                match sides.map(|(pattern, items)| (Code::new(pattern), Code::new(items))) {
                    Some((Some(pattern), Some(items))) => Args::Items { pattern, items },
                    _ => return self.misused(span),
                }
            }
            Finally => self.finally()?,
            _ if self.tokens.is_empty() => Args::None,
            _ => {
                let (name, usage) = (self.kind.keyword(), self.kind.usage());
                let message = match self.tokens.as_slice() {
                    [TokenTree::Literal(text)] if text.to_string().starts_with('"') => {
                        format!("a label needs no parentheses: `{name} {text} {{ … }}`")
                    }
                    _ => {
                        format!("`{name}` takes no arguments; its children go in braces: `{usage}`")
                    }
                };
                return fail(self.tokens[0].span(), message);
            }
        })
    }

    fn starts_with_closure(&self) -> bool {
        self.tokens.first().is_some_and(|first| is_punct(first, '|') || is_word(first, "move"))
    }

    fn misused<T>(&self, span: Span) -> Result<T> {
        fail(span, format!("`{}` is written `{}`", self.kind.keyword(), self.kind.usage()))
    }

    fn parts(&self) -> Result<Vec<Code>> {
        let parts = scan::split_commas(&self.tokens).into_iter();
        parts.map(|part| Code::new(part).map_or_else(|| self.misused(self.span), Ok)).collect()
    }

    fn first_and_rest(&self) -> Result<(Code, Vec<Code>)> {
        let mut parts = self.parts()?.into_iter();
        parts.next().map_or_else(|| self.misused(self.span), |first| Ok((first, parts.collect())))
    }

    /// The one expression, or the statements.
    fn only(&self) -> Result<Code> {
        let code = Code::new(&self.tokens).map_or_else(|| self.misused(self.span), Ok)?;
        if !code.has_statements() {
            if let Some(second) = self.parts()?.get(1) {
                let advice = match self.kind {
                    Kind::Action => "; separate statements with `;`",
                    Kind::Condition | Kind::WaitUntil => "; join tests with `&&` or `||`",
                    _ => "",
                };
                let message = format!("`{}` takes one expression{advice}", self.kind.keyword());
                return fail(second.span, message);
            }
        }
        Ok(code)
    }

    /// Reads each of `name` or `name = value`.
    fn options(&self, parts: &[Code], known: &[&str]) -> Result<Vec<(Ident, Option<Code>)>> {
        let mut options = Vec::<(Ident, _)>::new();
        let keyword = self.kind.keyword();
        let list = known.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ");
        for part in parts {
            let (name, value) = match part.tokens.as_slice() {
                [TokenTree::Ident(name)] => (name, None),
                [TokenTree::Ident(name), equals, value @ ..] if is_punct(equals, '=') => {
                    (name, Code::new(value))
                }
                [name, colon, ..] if starts_field(&part.tokens) => {
                    return fail(
                        colon.span(),
                        format!("an option is given with `=`: `{name} = …`"),
                    );
                }
                _ => return fail(part.span, format!("expected an option of `{keyword}`: {list}")),
            };
            let word = name.to_string();
            if !known.contains(&word.as_str()) {
                let advice = match nearest(&word, known.iter().copied()) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => format!("it has {list}"),
                };
                return fail(name.span(), format!("`{keyword}` has no option `{word}`; {advice}"));
            }
            if options.iter().any(|(earlier, _)| earlier == name) {
                return fail(name.span(), format!("`{word}` is given twice"));
            }
            options.push((name.clone(), value));
        }
        Ok(options)
    }

    /// Whether the node's one option is given.
    fn flag(&self, parts: &[Code], name: &str, value: Option<&str>) -> Result<bool> {
        let Some((option, given)) = self.options(parts, &[name])?.pop() else { return Ok(false) };
        if given.map(|given| crate::code::one_line(&given.tokens)).as_deref() == value {
            return Ok(true);
        }
        let value = value.map(|value| format!(" = {value}")).unwrap_or_default();
        fail(option.span(), format!("this option is written `{name}{value}`"))
    }

    fn fork(&self) -> Result<Fork> {
        let known = ["success", "failure", "on_conflict"];
        let known = if self.kind == Kind::Race { &known[2..] } else { &known[..] };
        let mut fork = Fork::default();
        for (name, value) in self.options(&self.parts()?, known)? {
            let span = value.as_ref().map_or(name.span(), |value| value.span);
            if name == "on_conflict" {
                let word = value.and_then(|value| value.as_name()).map(|word| word.to_string());
                fork.on_conflict = Some(match word.as_deref() {
                    Some("wait") => OnConflict::Wait,
                    Some("fail") => OnConflict::Fail,
                    _ => {
                        return fail(span, "expected `on_conflict = wait` or `on_conflict = fail`");
                    }
                });
                continue;
            }
            let Some(threshold) = value.as_ref().and_then(amount::whole_number) else {
                return fail(span, format!("a threshold is a plain number: `{name} = 1`"));
            };
            let field = if name == "success" { &mut fork.success } else { &mut fork.failure };
            *field = Some((usize::try_from(threshold).unwrap_or(usize::MAX), span));
        }
        Ok(fork)
    }

    fn finally(&self) -> Result<Args> {
        // The whole closure may be a macro's fragment.
        let tokens = Code::new(&self.tokens).map(|code| code.unwrapped()).unwrap_or_default();
        let parameter_end = scan::pieces(&tokens)
            .next()
            .filter(|_| is_punct(&tokens[0], '|'))
            .map_or(0, |piece| piece.end);
        let (parameter, cleanup) = tokens.split_at(parameter_end);
        let ending = parameter.get(1..parameter_end.saturating_sub(1)).and_then(Code::new);
        let cleanup = Code::new(cleanup).map_or_else(|| self.misused(self.span), Ok)?;
        Ok(Args::Finally { ending, cleanup })
    }
}

fn call(keyword: Span, input: &mut Cursor) -> Result<Call> {
    let usage = format!("`subtree` is written `{}`", Kind::Subtree.usage());
    let len = scan::path_len(input.rest());
    if len == 0 {
        return fail(keyword, usage);
    }
    let path: syn::Path = cursor::parse(input.take(len), keyword)?;
    let Some(list) = input.group(Delimiter::Parenthesis) else {
        let name = crate::code::one_line(input.since(input.position - len));
        return fail(
            keyword,
            format!("a subtree needs its arguments, even if none: `subtree {name}(…)`"),
        );
    };
    let tokens: Vec<_> = list.stream().into_iter().collect();
    let mut call = Call { path, lent: Vec::new(), values: Vec::new() };
    for part in scan::split_commas(&tokens) {
        let code = |tokens| Code::new(tokens).map_or_else(|| fail(list.span(), &usage), Ok);
        match part {
            [TokenTree::Ident(name), rest @ ..] if starts_field(part) && cursor::is_name(name) => {
                if call.values.iter().any(|(earlier, _)| earlier == name) {
                    return fail(name.span(), format!("`{name}` is given twice"));
                }
                call.values.push((name.clone(), code(&rest[1..])?));
            }
            [TokenTree::Ident(name), equals, ..] if is_punct(equals, '=') => {
                return fail(equals.span(), format!("a value is passed with a colon: `{name}: …`"));
            }
            _ => call.lent.push(code(part)?),
        }
    }
    Ok(call)
}
