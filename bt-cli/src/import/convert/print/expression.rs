//! Writes scripts and values as Rust of the type that their place needs.

use std::collections::BTreeMap;

use super::Module;
use crate::import::convert::plan::Entry;
use crate::import::convert::report::quoted;
use crate::import::convert::script::{Expr, Key, Operator, Script};
use crate::import::convert::types::{INTEGER, REAL, Type, boolean, number};

/// Rust's operators, from the loosest to the tightest. Place 0 is for `if` and `as`.
const PRECEDENCE: [&[&str]; 8] =
    [&["||"], &["&&"], COMPARISONS, &["|"], &["^"], &["&"], &["+", "-"], &["*", "/"]];
const COMPARISONS: &[&str] = &["==", "!=", "<", "<=", ">", ">="];
const TIGHTEST: usize = PRECEDENCE.len() + 1;

pub struct Code {
    pub text: String,
    /// How tightly its outermost operator binds.
    binds: usize,
}

/// The `Err` is the warning for the `todo!()` that takes its place.
pub type Written = Result<Code, String>;

impl Code {
    /// Code with no operator between two parts.
    pub fn prefixed(text: String) -> Self {
        Self { text, binds: TIGHTEST }
    }

    fn loose(text: String) -> Self {
        Self { text, binds: 0 }
    }

    fn at_least(self, binds: usize) -> String {
        if self.binds >= binds { self.text } else { format!("({})", self.text) }
    }

    pub fn operand(self) -> String {
        self.at_least(TIGHTEST)
    }

    fn infix(self, sign: &str, right: Self) -> Self {
        let binds = PRECEDENCE.iter().position(|it| it.contains(&sign)).map_or(0, |at| at + 1);
        let left = self.at_least(binds + usize::from(COMPARISONS.contains(&sign)));
        Self { text: format!("{left} {sign} {}", right.at_least(binds + 1)), binds }
    }
}

/// One tree being written.
pub struct Scope<'m, 'a> {
    pub(super) module: &'m Module<'m, 'a>,
    pub tree: usize,
    pub names: BTreeMap<&'m Key, String>,
    /// About the node being written.
    pub warnings: Vec<String>,
    pub has_todo: bool,
}

impl Scope<'_, '_> {
    pub fn entry(&self, key: &Key) -> &Entry {
        &self.module.plan.trees[self.tree].entries[key]
    }

    pub fn type_of_key(&self, key: &Key) -> &Type {
        self.module.types.of_key(self.tree, key)
    }

    pub fn place(&self, key: &Key) -> String {
        format!("{}{}", if self.entry(key).is_parameter { "*" } else { "bb." }, self.names[key])
    }

    /// What a method is called on.
    fn receiver(&self, key: &Key) -> String {
        self.place(key).trim_start_matches('*').to_owned()
    }

    pub fn or_todo(&mut self, written: Written) -> String {
        written.map(|code| code.text).unwrap_or_else(|warning| {
            self.warnings.push(warning);
            self.has_todo = true;
            "todo!()".into()
        })
    }

    pub fn effect(&mut self, script: &Script) -> String {
        let assignments = script.assignments.as_ref().map_err(String::clone);
        let written = assignments.and_then(|it| it.iter().map(|(key, value)| self.assignment(key, value)).collect());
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

    fn type_of(&self, value: &Expr) -> Type {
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
                    Expr::Binary(Operator::Arithmetic("+"), _) if types.contains(&Type::Text) => Type::Text,
                    // Rust would compute literals alone as `i32`, and refuse an overflow.
                    _ if is_constant(value) || types.iter().any(Type::is_real) => REAL,
                    _ => INTEGER,
                }
            }
            _ => Type::Bool,
        }
    }

    /// A literal takes the other side's type if it can.
    fn common_type(&self, one: &Expr, other: &Expr) -> Type {
        let fits = |value: &Expr, kind| is_literal(value) && self.owned(value, kind).is_ok();
        match (self.type_of(one), self.type_of(other)) {
            (kind, _) if !is_literal(one) && fits(other, &kind) => kind,
            (_, kind) if !is_literal(other) && fits(one, &kind) => kind,
            (one, other) if one == other => one,
            (one @ Type::Number(_), other @ Type::Number(_)) => {
                if one.is_real() || other.is_real() { REAL } else { INTEGER }
            }
            _ if is_literal(one) && is_literal(other) => Type::Text,
            (kind, _) => kind,
        }
    }

    pub fn expect(&self, value: &Expr, kind: &Type) -> Result<(), String> {
        let found = self.type_of(value);
        if found == *kind { Ok(()) } else { Err(mismatch(value, &found, kind)) }
    }

    /// A value of `kind`. Numbers are converted, and are true unless 0.
    pub fn owned(&self, value: &Expr, kind: &Type) -> Written {
        if let Some(text) = literal_text(value) {
            let literal = literal(&text, kind).map(Code::prefixed);
            return literal.ok_or_else(|| format!("{} is not a `{}`.", quoted(&text), kind.owned()));
        }
        let found = match value {
            Expr::Untranslated(warning) => return Err(warning.clone()),
            Expr::Choice(parts) => {
                let [test, then, otherwise] = &**parts;
                let test = self.owned(test, &Type::Bool)?.at_least(1);
                let (then, otherwise) = (self.owned(then, kind)?, self.owned(otherwise, kind)?);
                return Ok(Code::loose(format!("if {test} {{ {} }} else {{ {} }}", then.text, otherwise.text)));
            }
            _ => self.type_of(value),
        };
        let code = self.computed(value, &found)?;
        match (&found, kind) {
            _ if found == *kind => Ok(code),
            (Type::Number(_), Type::Number(name)) => Ok(Code::loose(format!("{} as {name}", code.operand()))),
            (Type::Bool, Type::Number(name)) => Ok(Code::loose(format!("u8::from({}) as {name}", code.text))),
            (Type::Number(_), Type::Bool) => {
                Ok(code.infix("!=", Code::prefixed(if found.is_real() { "0.0" } else { "0" }.into())))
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
            Expr::Key(key) if kind.is_copy() => Ok(Code::prefixed(self.place(key))),
            Expr::Key(key) => {
                let is_slice = self.is_shared_parameter(key) && !matches!(kind, Type::Alias(_));
                let method = if is_slice { "to_owned" } else { "clone" };
                Ok(Code::prefixed(format!("{}.{method}()", self.receiver(key))))
            }
            Expr::Not(part) => Ok(Code::prefixed(format!("!{}", self.owned(part, kind)?.operand()))),
            Expr::Negative(part) => Ok(Code::prefixed(format!("-{}", self.owned(part, kind)?.operand()))),
            Expr::Binary(Operator::Comparison(sign), parts) => self.comparison(sign, parts),
            Expr::Binary(Operator::Bits(_), _) if is_constant(value) => {
                Err("Bits of two literals are not translated.".into())
            }
            Expr::Binary(Operator::Logic(sign) | Operator::Bits(sign) | Operator::Arithmetic(sign), parts)
                if *kind != Type::Text =>
            {
                both(parts, sign, kind)
            }
            _ => self.joined(value),
        }
    }

    fn comparison(&self, sign: &str, [left, right]: &[Expr; 2]) -> Written {
        let kind = match self.common_type(left, right) {
            Type::Number(_) if is_constant(left) && is_constant(right) => REAL,
            kind => kind,
        };
        let is_equality = matches!(sign, "==" | "!=");
        let side = |value: &Expr| match (value, &kind) {
            (_, Type::List(_)) => Err("A comparison of lists is not translated.".into()),
            _ if kind.is_copy() => self.owned(value, &kind),
            (Expr::Key(key), Type::Text) if is_equality && *self.type_of_key(key) == kind => {
                let is_slice = self.is_shared_parameter(key);
                Ok(Code::prefixed(if is_slice { self.receiver(key) } else { self.place(key) }))
            }
            (_, Type::Text) => self.slice(value),
            (Expr::Key(key), _) => self.expect(value, &kind).map(|()| Code::prefixed(self.place(key))),
            _ => self.owned(value, &kind),
        };
        Ok(side(left)?.infix(sign, side(right)?))
    }

    /// Exactly a `&str`, where Rust would not convert a `&String`.
    fn slice(&self, value: &Expr) -> Written {
        Ok(Code::prefixed(match value {
            Expr::Key(key) if *self.type_of_key(key) == Type::Text => {
                let method = if self.is_shared_parameter(key) { "" } else { ".as_str()" };
                format!("{}{method}", self.receiver(key))
            }
            _ if is_literal(value) => return self.borrowed(value, &Type::Text),
            _ => format!("{}.as_str()", self.owned(value, &Type::Text)?.operand()),
        }))
    }

    /// A shared reference to a value of `kind`.
    pub fn borrowed(&self, value: &Expr, kind: &Type) -> Written {
        Ok(Code::prefixed(match (value, literal_text(value), kind) {
            (_, Some(text), Type::Text) => format!("{text:?}"),
            (_, Some(_), Type::List(_)) => self.owned(value, kind)?.text.replacen("vec!", "&", 1),
            (Expr::Key(key), ..) if self.type_of_key(key) == kind => match self.entry(key).is_parameter {
                true => self.receiver(key),
                false => format!("&{}", self.place(key)),
            },
            _ => format!("&{}", self.owned(value, kind)?.operand()),
        }))
    }

    fn is_shared_parameter(&self, key: &Key) -> bool {
        self.entry(key).is_parameter && !self.entry(key).is_written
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
                (_, Type::Bool | Type::List(_) | Type::Time) => return Err(mismatch(part, &kind, &Type::Text)),
                (Expr::Key(key), _) => self.receiver(key),
                (Expr::Text(text), _) => format!("{text:?}"),
                (_, Type::Number(_)) if is_constant(part) && !kind.is_real() => {
                    return Err("A choice between two numbers is not translated as text.".into());
                }
                _ => self.owned(part, &kind)?.text,
            };
            // C++ writes six decimals.
            template += if kind.is_real() { "{:.6}" } else { "{}" };
            arguments += &format!(", {argument}");
        }
        Ok(Code::prefixed(format!("format!({template:?}{arguments})")))
    }
}

fn mismatch(value: &Expr, found: &Type, wanted: &Type) -> String {
    let what = if let Expr::Key(key) = value { quoted(key.name()) } else { "A value".into() };
    format!("{what} is a `{}`, where a `{}` is needed.", found.owned(), wanted.owned())
}

fn literal_text(value: &Expr) -> Option<String> {
    match value {
        Expr::Literal(text) | Expr::Text(text) => Some(text.clone()),
        Expr::Bool(flag) => Some(flag.to_string()),
        Expr::Integer(number) => Some(number.to_string()),
        Expr::Real(number) => Some(format!("{number:?}")),
        _ => None,
    }
}

fn is_literal(value: &Expr) -> bool {
    literal_text(value).is_some()
}

/// Its value comes from literals alone, though a key may choose among them.
fn is_constant(value: &Expr) -> bool {
    match value {
        Expr::Key(_) => false,
        Expr::Choice(parts) => parts[1..].iter().all(is_constant),
        _ => value.parts().iter().all(is_constant),
    }
}

fn literal(text: &str, kind: &Type) -> Option<String> {
    match kind {
        Type::Bool => boolean(text).map(|it| it.to_string()),
        Type::Number(name) => number(text, name),
        Type::List(name) => {
            let items = text.split(';').filter(|it| !it.trim().is_empty());
            let items: Option<Vec<_>> = items.map(|it| number(it, name)).collect();
            Some(format!("vec![{}]", items?.join(", ")))
        }
        Type::Text | Type::Alias(_) => Some(format!("{}::from({text:?})", kind.owned())),
        Type::Time => None,
    }
}
