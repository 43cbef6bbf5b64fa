//! What an expression certainly does with the variables around it.

use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::parse::Parser;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, BinOp, Block, Expr, Item, PatIdent, Stmt, Type, UnOp};

use crate::code::Code;
use crate::parse::suits_syn;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    /// It is assigned to, or a part of it is assigned to or borrowed mutably.
    Changed,
    /// As `Changed`, for what it points to.
    ChangedBehind,
    /// `&mut name`.
    BorrowedMutably,
    /// One of its methods is called.
    Receiver,
    /// It is an argument, or the value of an assignment. A function could stand there.
    Passed,
    /// It is tested or compared, or one of its own fields is.
    Tested,
    /// Any other use as a value that no function could stand for.
    Operand,
}

pub struct Mention {
    pub name: Ident,
    pub used: Use,
    /// An earlier statement makes a call, which may never return.
    pub may_be_unreachable: bool,
}

#[derive(Default)]
pub struct Uses {
    /// Without the names that the code binds itself, anywhere.
    pub names: Vec<Mention>,
    /// Outside any `async` block or closure.
    pub first_await: Option<Span>,
    bound: Vec<Ident>,
    in_async: bool,
    has_called: bool,
    may_be_unreachable: bool,
    /// Part of it may not be compiled or not be reached, or may have other rules.
    is_uncertain: bool,
}

impl Uses {
    /// `whole` is what is done with the code's value. `None` if nothing is certain of this code.
    pub fn of(code: &Code, whole: Option<Use>) -> Option<Self> {
        if code.calls_macro() || !suits_syn(&code.tokens) {
            return None;
        }
        let mut statements = Block::parse_within.parse2(code.to_token_stream()).ok()?;
        let mut uses = Self::default();
        if let ([Stmt::Expr(value, None)], Some(whole)) = (&statements[..], whole) {
            uses.note(value, whole);
        }
        statements.iter_mut().for_each(|statement| uses.visit_stmt_mut(statement));
        uses.names.retain(|it| !uses.bound.contains(&it.name));
        let mut selves = 0;
        uses.names.retain(|it| it.name != "self" || std::mem::replace(&mut selves, 1) == 0);
        (!uses.is_uncertain).then_some(uses)
    }

    fn note(&mut self, value: &Expr, used: Use) {
        match (value, used) {
            (Expr::Path(path), _) if path.qself.is_none() => {
                let may_be_unreachable = self.may_be_unreachable;
                let name = path.path.get_ident().cloned();
                self.names.extend(name.map(|name| Mention { name, used, may_be_unreachable }));
            }
            (Expr::Paren(inner), _) => self.note(&inner.expr, used),
            (Expr::Group(inner), _) => self.note(&inner.expr, used),
            (Expr::Field(field), Use::Tested) if matches!(*field.base, Expr::Path(_)) => {
                self.note(&field.base, used);
            }
            (_, Use::BorrowedMutably) => self.note(value, Use::Changed),
            (Expr::Field(field), Use::Changed | Use::ChangedBehind) => self.note(&field.base, used),
            (Expr::Index(index), Use::Changed | Use::ChangedBehind) => self.note(&index.expr, used),
            (Expr::Unary(unary), Use::Changed | Use::ChangedBehind) => {
                self.note(&unary.expr, Use::ChangedBehind);
            }
            _ => {}
        }
    }
}

fn is_number(ty: &Type) -> bool {
    let name = ty.to_token_stream().to_string();
    name.strip_prefix(['u', 'i', 'f'])
        .is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok())
}

/// The uses of the left and the right operand.
fn uses_by(operator: &BinOp) -> [Use; 2] {
    match operator.to_token_stream().to_string().as_str() {
        "&&" | "||" => [Use::Tested; 2],
        "==" | "!=" | "<" | "<=" | ">" | ">=" => [Use::Tested, Use::Operand],
        assignment if assignment.ends_with('=') => [Use::Changed, Use::Operand],
        _ => [Use::Operand; 2],
    }
}

impl VisitMut for Uses {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        let was_in_async = self.in_async;
        self.has_called |= matches!(expression, Expr::Call(_) | Expr::MethodCall(_));
        match &*expression {
            Expr::Assign(it) => {
                self.note(&it.left, Use::Changed);
                self.note(&it.right, Use::Passed);
            }
            Expr::Range(it) => {
                it.start.iter().chain(&it.end).for_each(|it| self.note(it, Use::Operand))
            }
            Expr::Binary(it) => {
                let [left, right] = uses_by(&it.op);
                self.note(&it.left, left);
                self.note(&it.right, right);
            }
            Expr::Reference(it) if it.mutability.is_some() => {
                self.note(&it.expr, Use::BorrowedMutably)
            }
            Expr::Unary(it) if matches!(it.op, UnOp::Not(_)) => self.note(&it.expr, Use::Tested),
            Expr::Unary(it) => self.note(&it.expr, Use::Operand),
            Expr::Field(it) => self.note(&it.base, Use::Operand),
            Expr::Index(it) => {
                [&it.expr, &it.index].iter().for_each(|it| self.note(it, Use::Operand))
            }
            // No function is cast to a number while its types are unknown.
            Expr::Cast(it) if is_number(&it.ty) => {
                self.note(&it.expr, Use::Operand);
            }
            Expr::Try(it) => self.note(&it.expr, Use::Operand),
            Expr::Call(it) => it.args.iter().for_each(|it| self.note(it, Use::Passed)),
            Expr::MethodCall(it) => {
                self.note(&it.receiver, Use::Receiver);
                it.args.iter().for_each(|it| self.note(it, Use::Passed));
            }
            Expr::Await(it) if !self.in_async => {
                self.first_await.get_or_insert(it.await_token.span);
            }
            Expr::Async(_) => self.in_async = true,
            Expr::Closure(it) => self.in_async |= it.asyncness.is_some(),
            Expr::Return(_) | Expr::Break(_) | Expr::Continue(_) | Expr::Loop(_) => {
                self.is_uncertain = true
            }
            Expr::Unsafe(_) => self.is_uncertain = true,
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expression);
        self.in_async = was_in_async;
    }

    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        let had_called = std::mem::take(&mut self.has_called);
        visit_mut::visit_stmt_mut(self, statement);
        self.may_be_unreachable |= self.has_called;
        self.has_called |= had_called;
    }

    fn visit_pat_ident_mut(&mut self, pattern: &mut PatIdent) {
        self.bound.push(pattern.ident.clone());
        visit_mut::visit_pat_ident_mut(self, pattern);
    }

    fn visit_item_mut(&mut self, _: &mut Item) {
        self.is_uncertain = true;
    }

    fn visit_attribute_mut(&mut self, _: &mut Attribute) {
        self.is_uncertain = true;
    }
}
