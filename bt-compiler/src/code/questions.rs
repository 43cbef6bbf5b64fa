//! Rewrites the `?`s of a `let`, so that one expression can mix `Option`s and `Result`s.

use proc_macro2::{Group, Span, TokenStream, TokenTree};

use super::Code;
use super::scan::{is_punct, is_word, pieces};

impl Code {
    /// Whether it has a `?` of its own, outside any closure.
    pub fn has_question(&self) -> bool {
        let found = std::cell::Cell::new(false);
        let note = |_| {
            found.set(true);
            TokenStream::new()
        };
        self.rewrite_exits(&note, &|_| TokenStream::new());
        found.get()
    }

    /// Replaces each `?` and each `return` that would leave the expression itself.
    pub fn rewrite_exits(&self, question: Rewrite<'_>, leave: Rewrite<'_>) -> TokenStream {
        rewrite(&self.tokens, question, leave)
    }
}

type Rewrite<'a> = &'a dyn Fn(Span) -> TokenStream;

fn rewrite(tokens: &[TokenTree], question: Rewrite<'_>, leave: Rewrite<'_>) -> TokenStream {
    let mut output = TokenStream::new();
    // A closure's body runs to the next `,` or `;`; that of a function or an async block is one group.
    let (mut in_closure, mut before_body) = (false, false);
    for piece in pieces(tokens) {
        let first = &tokens[piece.start];
        in_closure &= !is_punct(first, ',') && !is_punct(first, ';');
        in_closure |= is_punct(first, '|') && !piece.after_operand;
        before_body |= (is_word(first, "fn") && !piece.after_operand) || is_word(first, "async");
        match first {
            _ if in_closure || before_body => {
                before_body &= !super::scan::is_group(first, proc_macro2::Delimiter::Brace)
                    && !is_punct(first, ';');
                output.extend(tokens[piece.start..piece.end].iter().cloned());
            }
            _ if is_punct(first, '?') && piece.after_operand => {
                output.extend(question(first.span()))
            }
            _ if is_word(first, "return") => output.extend(leave(first.span())),
            TokenTree::Group(group) => {
                let inner: Vec<_> = group.stream().into_iter().collect();
                let mut rewritten = Group::new(group.delimiter(), rewrite(&inner, question, leave));
                rewritten.set_span(group.span());
                output.extend([TokenTree::Group(rewritten)]);
            }
            _ => output.extend(tokens[piece.start..piece.end].iter().cloned()),
        }
    }
    output
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_closure_keeps_its_own_questions() {
        let tokens: TokenStream = "f(a?, |x| g(x?)?, b?)?".parse().unwrap();
        let code = Code::new(&tokens.into_iter().collect::<Vec<_>>()).unwrap();
        let rewritten = code.rewrite_exits(&|_| quote::quote!(.q), &|_| TokenStream::new());
        let text = crate::code::one_line(&rewritten.into_iter().collect::<Vec<_>>());
        assert_eq!(text, "f(a.q, |x| g(x?)?, b.q).q");
    }
}
