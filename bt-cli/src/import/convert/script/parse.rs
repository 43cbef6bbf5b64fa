//! Reads a script. One that cannot be read is kept as the warning that says why.

use std::iter::Peekable;
use std::vec::IntoIter;

use super::Operator::{Arithmetic, Bits, Comparison, Join, Logic};
use super::tokens::{Token, tokens};
use super::{Expr, Key, Operator, Script};
use crate::import::convert::report::quoted;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 9] = [
    &["||"],
    &["&&"],
    &["==", "!=", "<", "<=", ">", ">="],
    &["|"],
    &["^"],
    &["&"],
    &[".."],
    &["+", "-"],
    &["*", "/"],
];

pub fn test(script: &str, warnings: &mut Vec<String>) -> Expr {
    let test = read(script, warnings, |parser| {
        let test = parser.expression()?;
        while parser.eat(&[";"]).is_some() {}
        Ok(test)
    });
    test.unwrap_or_else(Expr::Untranslated)
}

pub fn effect(script: &str, warnings: &mut Vec<String>) -> Script {
    let assignments = read(script, warnings, |parser| {
        let mut assignments = vec![parser.assignment()?];
        while parser.eat(&[";"]).is_some() {
            if parser.tokens.peek().is_some_and(|it| *it != Token::Sign(";")) {
                assignments.push(parser.assignment()?);
            }
        }
        Ok(assignments)
    });
    Script { assignments }
}

fn read<T>(
    script: &str,
    warnings: &mut Vec<String>,
    whole: impl FnOnce(&mut Parser) -> Result<T, String>,
) -> Result<T, String> {
    let outcome = tokens(script).and_then(|tokens| {
        let mut parser = Parser { tokens: tokens.into_iter().peekable(), is_ambiguous: false };
        let read = whole(&mut parser)?;
        if parser.tokens.peek().is_some() {
            return Err(parser.unexpected());
        }
        if parser.is_ambiguous {
            warnings.push(format!(
                "In {}, `&&` binds tighter than `||`. Older versions of BehaviorTree.CPP read both \
                 from left to right.",
                quoted(script)
            ));
        }
        Ok(read)
    });
    outcome.map_err(|cause| format!("The script {} is not translated: {cause}.", quoted(script)))
}

struct Parser {
    tokens: Peekable<IntoIter<Token>>,
    /// An `&&` follows an `||`, with no parentheses to say which comes first.
    is_ambiguous: bool,
}

impl Parser {
    fn eat(&mut self, signs: &[&str]) -> Option<&'static str> {
        match self.tokens.next_if(|it| matches!(it, Token::Sign(sign) if signs.contains(sign)))? {
            Token::Sign(sign) => Some(sign),
            Token::Value(_) => None,
        }
    }

    fn expect(&mut self, sign: &str) -> Result<(), String> {
        self.eat(&[sign]).map(drop).ok_or_else(|| self.unexpected())
    }

    fn unexpected(&mut self) -> String {
        match self.tokens.peek() {
            Some(Token::Sign(sign)) => format!("`{sign}` is not understood there"),
            Some(Token::Value(_)) => "two values have no sign between them".into(),
            None => "it ends too soon".into(),
        }
    }

    fn assignment(&mut self) -> Result<(Key, Expr), String> {
        let (target, sign) = (self.tokens.next(), self.eat(&[":=", "=", "+=", "-=", "*=", "/="]));
        let (Some(Token::Value(Expr::Key(key))), Some(sign)) = (target, sign) else {
            return Err("a statement does not assign to a key".into());
        };
        let value = self.expression()?;
        Ok(match sign {
            ":=" | "=" => (key, value),
            _ => (key.clone(), Expr::Key(key).binary(Arithmetic(&sign[..1]), value)),
        })
    }

    fn expression(&mut self) -> Result<Expr, String> {
        let (test, _) = self.level(0)?;
        if self.eat(&["?"]).is_none() {
            return Ok(test);
        }
        let then = self.expression()?;
        self.expect(":")?;
        Ok(Expr::Choice(Box::new([test, then, self.expression()?])))
    }

    /// Also says whether it met a sign of this level.
    fn level(&mut self, level: usize) -> Result<(Expr, bool), String> {
        let Some(signs) = LEVELS.get(level) else { return Ok((self.operand()?, false)) };
        let (mut whole, _) = self.level(level + 1)?;
        let mut previous: Option<Expr> = None;
        while let Some(sign) = self.eat(signs) {
            let (right, is_compound) = self.level(level + 1)?;
            self.is_ambiguous |= sign == "||" && is_compound;
            whole = match (operator(sign), previous.replace(right.clone())) {
                // `a < b < c` compares each pair. A long `b` would be doubled at each nesting.
                (Comparison(_), Some(middle)) if middle.size() > 1 => {
                    return Err("a chain of comparisons has an expression in its middle".into());
                }
                (it @ Comparison(_), Some(middle)) => {
                    whole.binary(Logic("&&"), middle.binary(it, right))
                }
                (it, _) => whole.binary(it, right),
            };
        }
        Ok((whole, previous.is_some()))
    }

    fn operand(&mut self) -> Result<Expr, String> {
        match self.eat(&["!", "-", "("]) {
            Some("!") => Ok(Expr::Not(Box::new(self.operand()?))),
            Some("-") => Ok(match self.operand()? {
                Expr::Integer(value) => Expr::Integer(-value),
                Expr::Real(value) => Expr::Real(-value),
                value => Expr::Negative(Box::new(value)),
            }),
            Some(_) => self.expression().and_then(|inner| self.expect(")").map(|()| inner)),
            None => match self.tokens.next_if(|it| matches!(it, Token::Value(_))) {
                Some(Token::Value(value)) => Ok(value),
                _ => Err(self.unexpected()),
            },
        }
    }
}

fn operator(sign: &'static str) -> Operator {
    match sign {
        "&&" | "||" => Logic(sign),
        "&" | "|" | "^" => Bits(sign),
        "+" | "-" | "*" | "/" => Arithmetic(sign),
        ".." => Join,
        _ => Comparison(sign),
    }
}
