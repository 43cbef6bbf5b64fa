//! Writes scripts and values as Rust of the type that their place needs.

use super::code::{Code, Written};
use super::scope::Scope;
use crate::import::convert::report::quoted;
use crate::import::convert::script::{Expr, Key, Operator, Script};
use crate::import::convert::types::{INTEGER, REAL, Type};

impl Scope<'_, '_> {
    pub fn effect(&mut self, script: &Script) -> String {
        let assignments = script.assignments.as_ref().map_err(String::clone);
        let written = assignments
            .and_then(|it| it.iter().map(|(key, value)| self.assignment(key, value)).collect());
        self.or_todo(written.map(|statements: Vec<_>| Code::loose(statements.join("; "))))
    }

    fn assignment(&self, key: &Key, value: &Expr) -> Result<String, String> {
        let (place, kind) = (self.place(key), self.type_of_key(key));
        if let Expr::Binary(Operator::Arithmetic(sign), parts) = value
            && parts[0] == Expr::Key(key.clone())
            && [INTEGER, REAL].contains(kind)
            && self.type_of(value) == *kind
        {
            return Ok(format!("{place} {sign}= {}", self.owned(&parts[1], kind)?.text));
        }
        Ok(format!("{place} = {}", self.owned(value, kind)?.text))
    }

    pub fn type_of(&self, value: &Expr) -> Type {
        match value {
            Expr::Key(key) => self.type_of_key(key).clone(),
            Expr::Literal(text) => Type::of_literal(text),
            Expr::Integer(_) | Expr::Binary(Operator::Bits(_), _) => INTEGER,
            Expr::Real(_) | Expr::Binary(Operator::Arithmetic("/"), _) => REAL,
            Expr::Text(_) | Expr::Binary(Operator::Join, _) => Type::Text,
            Expr::Choice(parts) => self.common_type(&parts[1], &parts[2]),
            Expr::Negative(_) | Expr::Binary(Operator::Arithmetic(_), _) => {
                let types = Vec::from_iter(value.parts().iter().map(|it| self.type_of(it)));
                match value {
                    Expr::Binary(Operator::Arithmetic("+"), _) if types.contains(&Type::Text) => {
                        Type::Text
                    }
                    // Rust would compute literals alone as `i32`, and refuse an overflow.
                    _ if value.is_constant() || types.iter().any(Type::is_real) => REAL,
                    _ => INTEGER,
                }
            }
            _ => Type::Bool,
        }
    }

    /// A literal takes the other side's type if it can.
    fn common_type(&self, one: &Expr, other: &Expr) -> Type {
        let fits = |value: &Expr, kind| value.is_literal() && self.owned(value, kind).is_ok();
        match (self.type_of(one), self.type_of(other)) {
            (kind, _) if !one.is_literal() && fits(other, &kind) => kind,
            (_, kind) if !other.is_literal() && fits(one, &kind) => kind,
            (one, other) if one == other => one,
            (one @ Type::Number(_), other @ Type::Number(_)) => {
                if one.is_real() || other.is_real() { REAL } else { INTEGER }
            }
            _ if one.is_literal() && other.is_literal() => Type::Text,
            (kind, _) => kind,
        }
    }

    pub fn expect(&self, value: &Expr, kind: &Type) -> Result<(), String> {
        let found = self.type_of(value);
        if found == *kind { Ok(()) } else { Err(mismatch(value, &found, kind)) }
    }

    /// A value of `kind`. Numbers are converted, and are true unless 0.
    pub fn owned(&self, value: &Expr, kind: &Type) -> Written {
        if let Some(text) = value.literal_text() {
            let literal = kind.literal(&text).map(Code::tight);
            return literal
                .ok_or_else(|| format!("{} is no value of `{}`.", quoted(&text), kind.owned()));
        }
        let found = match value {
            Expr::Untranslated(warning) => return Err(warning.clone()),
            Expr::Choice(parts) => {
                let [test, then, otherwise] = &**parts;
                let test = self.owned(test, &Type::Bool)?.at_least(1);
                let (then, otherwise) = (self.owned(then, kind)?, self.owned(otherwise, kind)?);
                return Ok(Code::loose(format!(
                    "if {test} {{ {} }} else {{ {} }}",
                    then.text, otherwise.text
                )));
            }
            _ => self.type_of(value),
        };
        let code = self.computed(value, &found)?;
        match (&found, kind) {
            _ if found == *kind => Ok(code),
            (Type::Number(_), Type::Number(name)) => {
                Ok(Code::loose(format!("{} as {name}", code.operand())))
            }
            (Type::Bool, Type::Number(name)) => {
                Ok(Code::loose(format!("u8::from({}) as {name}", code.text)))
            }
            (Type::Number(_), Type::Bool) => {
                Ok(code.infix("!=", Code::tight(if found.is_real() { "0.0" } else { "0" }.into())))
            }
            (Type::Number(_), Type::Text) => self.joined(value),
            _ => Err(mismatch(value, &found, kind)),
        }
    }

    /// A key or an operation, as its own type.
    fn computed(&self, value: &Expr, kind: &Type) -> Written {
        let both = |parts: &[Expr; 2], sign, kind: &Type| {
            Ok(self.owned(&parts[0], kind)?.infix(sign, self.owned(&parts[1], kind)?))
        };
        match value {
            Expr::Key(key) if kind.is_copy() => Ok(Code::tight(self.place(key))),
            Expr::Key(key) => {
                let is_slice = self.is_shared_parameter(key) && !matches!(kind, Type::Alias(_));
                let method = if is_slice { "to_owned" } else { "clone" };
                Ok(Code::tight(format!("{}.{method}()", self.receiver(key))))
            }
            Expr::Not(part) => Ok(Code::tight(format!("!{}", self.owned(part, kind)?.operand()))),
            Expr::Negative(part) => {
                Ok(Code::tight(format!("-{}", self.owned(part, kind)?.operand())))
            }
            Expr::Binary(Operator::Comparison(sign), parts) => self.comparison(sign, parts),
            Expr::Binary(Operator::Bits(_), _) if value.is_constant() => {
                Err("Bits of two literals are not translated.".into())
            }
            Expr::Binary(
                Operator::Logic(sign) | Operator::Bits(sign) | Operator::Arithmetic(sign),
                parts,
            ) if *kind != Type::Text => both(parts, sign, kind),
            _ => self.joined(value),
        }
    }

    fn comparison(&self, sign: &str, [left, right]: &[Expr; 2]) -> Written {
        let kind = match self.common_type(left, right) {
            Type::Number(_) if left.is_constant() && right.is_constant() => REAL,
            kind => kind,
        };
        let is_equality = matches!(sign, "==" | "!=");
        let side = |value: &Expr| match (value, &kind) {
            (_, Type::List(_)) => Err("A comparison of lists is not translated.".into()),
            _ if kind.is_copy() => self.owned(value, &kind),
            (Expr::Key(key), Type::Text) if is_equality && *self.type_of_key(key) == kind => {
                let is_slice = self.is_shared_parameter(key);
                Ok(Code::tight(if is_slice { self.receiver(key) } else { self.place(key) }))
            }
            (_, Type::Text) => self.slice(value),
            (Expr::Key(key), _) => self.expect(value, &kind).map(|()| Code::tight(self.place(key))),
            _ => self.owned(value, &kind),
        };
        Ok(side(left)?.infix(sign, side(right)?))
    }

    /// Exactly a `&str`, where Rust would not convert a `&String`.
    fn slice(&self, value: &Expr) -> Written {
        Ok(Code::tight(match value {
            Expr::Key(key) if *self.type_of_key(key) == Type::Text => {
                let method = if self.is_shared_parameter(key) { "" } else { ".as_str()" };
                format!("{}{method}", self.receiver(key))
            }
            _ if value.is_literal() => return self.borrowed(value, &Type::Text),
            _ => format!("{}.as_str()", self.owned(value, &Type::Text)?.operand()),
        }))
    }

    /// A shared reference to a value of `kind`.
    pub fn borrowed(&self, value: &Expr, kind: &Type) -> Written {
        Ok(Code::tight(match (value, value.literal_text(), kind) {
            (_, Some(text), Type::Text) => format!("{text:?}"),
            (_, Some(_), Type::List(_)) => self.owned(value, kind)?.text.replacen("vec!", "&", 1),
            (Expr::Key(key), ..) if self.type_of_key(key) == kind => {
                match self.is_shared_parameter(key) {
                    true => self.receiver(key),
                    false => format!("&{}", self.place(key)),
                }
            }
            _ => format!("&{}", self.owned(value, kind)?.operand()),
        }))
    }

    /// Text made of the parts of `value`, as one `format!`.
    fn joined(&self, value: &Expr) -> Written {
        let (mut template, mut arguments, mut parts) = (String::new(), String::new(), vec![value]);
        while let Some(part) = parts.pop() {
            let kind = self.type_of(part);
            let argument = match (part, &kind) {
                (Expr::Binary(Operator::Join | Operator::Arithmetic(_), sides), Type::Text) => {
                    parts.extend(sides.iter().rev());
                    continue;
                }
                // Braces would be holes, so text that has them is an argument.
                (Expr::Text(text), _) if !text.contains(['{', '}']) => {
                    template += text;
                    continue;
                }
                (Expr::Integer(number), _) => {
                    template += &number.to_string();
                    continue;
                }
                (_, Type::Bool | Type::List(_) | Type::Timer) => {
                    return Err(mismatch(part, &kind, &Type::Text));
                }
                (Expr::Key(key), _) => self.receiver(key),
                (Expr::Text(text), _) => format!("{text:?}"),
                (_, Type::Number(_)) if part.is_constant() && !kind.is_real() => {
                    return Err("A choice between two numbers is not translated as text.".into());
                }
                _ => self.owned(part, &kind)?.text,
            };
            // C++ writes six decimals.
            template += if kind.is_real() { "{:.6}" } else { "{}" };
            arguments += &format!(", {argument}");
        }
        Ok(Code::tight(format!("format!({template:?}{arguments})")))
    }
}

fn mismatch(value: &Expr, found: &Type, wanted: &Type) -> String {
    let what = if let Expr::Key(key) = value { quoted(key.name()) } else { "A value".into() };
    format!("{what} has the type `{}`, where `{}` is needed.", found.owned(), wanted.owned())
}
