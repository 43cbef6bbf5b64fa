//! Rewrites the `?`s of a test or an action into `return`s, so that the expression keeps its own type.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Item, Macro};

use super::scan::{is_word, split_commas};
use super::{Code, any_token, called_macro};

/// Their arguments are plain expressions. Any other macro may quote a `?`, or move it into a closure.
const PLAIN_MACROS: [&str; 10] = [
    "format",
    "format_args",
    "print",
    "println",
    "eprint",
    "eprintln",
    "write",
    "writeln",
    "vec",
    "matches",
];

/// Gives what stands for an operand and the `?` after it.
type Replace<'a> = &'a dyn Fn(&Expr, Span) -> TokenStream;

impl Code {
    /// `None` if it has no `?` of its own, or is too deep to be parsed.
    pub fn replace_questions(&self, replace: Replace<'_>) -> Option<TokenStream> {
        if !self.has_question() || !crate::parse::suits_syn(&self.tokens) {
            return None;
        }
        let mut statements = Block::parse_within.parse2(self.to_token_stream()).ok()?;
        statements.iter_mut().for_each(|statement| Questions(replace).visit_stmt_mut(statement));
        Some(quote!(#(#statements)*))
    }

    /// Whether it has no `return`, and no macro that could hide one.
    pub fn leaves_only_by_questions(&self) -> bool {
        !any_token(self.to_token_stream(), |token, before| {
            let is_plain = |name: &proc_macro2::Ident| PLAIN_MACROS.iter().any(|it| name == it);
            is_word(token, "return") || called_macro(token, before).is_some_and(|it| !is_plain(it))
        })
    }
}

struct Questions<'a>(Replace<'a>);

impl VisitMut for Questions<'_> {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        if let Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) | Expr::TryBlock(_) = expression {
            return;
        }
        visit_mut::visit_expr_mut(self, expression);
        if let Expr::Try(question) = expression {
            *expression = Expr::Verbatim(self.0(&question.expr, question.question_token.span));
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        let name = call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
        let tokens = Vec::from_iter(call.tokens.clone());
        if PLAIN_MACROS.contains(&name.as_str())
            && Code::new(&tokens).is_some_and(|it| it.has_question())
        {
            let parts = split_commas(&tokens).into_iter().filter_map(Code::new);
            let parts = parts.map(|part| part.replace_questions(self.0).unwrap_or(quote!(#part)));
            call.tokens = quote!(#(#parts),*);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replaced(text: &str) -> String {
        let code = Code::new(&Vec::from_iter(text.parse::<TokenStream>().unwrap())).unwrap();
        let tokens = code.replace_questions(&|operand, _| quote!(q(#operand))).unwrap();
        tokens.to_string().replace(' ', "")
    }

    #[test]
    fn only_the_expressions_own_questions_are_replaced() {
        assert_eq!(replaced("f(a.b()?.c?, |x| x?); -d? > 1"), "f(q(q(a.b()).c),|x|x?);-q(d)>1");
        assert_eq!(
            replaced(r#"println!("{}", a?); mine!(b?)"#),
            r#"println!("{}",q(a));mine!(b?)"#
        );
    }
}
