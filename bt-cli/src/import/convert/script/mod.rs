//! BehaviorTree.CPP's script language, and the values of ports.

mod parse;
mod tokens;

pub use parse::{effect, test};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Named(String),
    /// `@name`: a key of the outermost tree.
    Root(String),
    /// One that the importer adds, with a number that no other has.
    Own(usize, String),
}

impl Key {
    pub fn new(name: &str) -> Self {
        name.strip_prefix('@').map_or_else(|| Self::Named(name.into()), |it| Self::Root(it.into()))
    }

    /// `count` is how many there are so far.
    pub fn own(count: &mut usize, name: &str) -> Self {
        *count += 1;
        Self::Own(*count, name.into())
    }

    pub fn name(&self) -> &str {
        let (Self::Named(name) | Self::Root(name) | Self::Own(_, name)) = self;
        name
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Key(Key),
    /// The value of an attribute, which takes the type of whatever reads it.
    Literal(String),
    Bool(bool),
    Integer(i64),
    Real(f64),
    Text(String),
    Not(Box<Expr>),
    Negative(Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// `test ? then : otherwise`
    Choice(Box<[Expr; 3]>),
    /// It becomes `todo!()`, with this warning.
    Untranslated(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Logic(&'static str),
    Comparison(&'static str),
    Bits(&'static str),
    Arithmetic(&'static str),
    /// `..`
    Join,
}

#[derive(Clone)]
pub struct Script {
    pub assignments: Result<Vec<(Key, Expr)>, String>,
}

impl Script {
    pub fn assigning(key: Key, value: Expr) -> Self {
        Self { assignments: Ok(vec![(key, value)]) }
    }
}

impl Expr {
    /// `{key}`, `{=}` for the key with the port's name, or else plain text.
    pub fn of_port(port: &str, value: &str) -> Self {
        let inside = value.trim().strip_prefix('{').and_then(|it| it.strip_suffix('}'));
        // JSON and YAML have braces too.
        match inside.filter(|it| !it.is_empty() && !it.contains(['{', '}', '"', ':'])) {
            Some("=") => Self::Key(Key::new(port)),
            Some(name) => Self::Key(Key::new(name)),
            None => Self::Literal(value.to_owned()),
        }
    }

    pub fn binary(self, operator: Operator, right: Self) -> Self {
        Self::Binary(operator, Box::new([self, right]))
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Not(test) => *test,
            Self::Binary(Operator::Comparison(sign @ ("==" | "!=")), sides) => {
                Self::Binary(Operator::Comparison(if sign == "==" { "!=" } else { "==" }), sides)
            }
            test => Self::Not(Box::new(test)),
        }
    }

    /// An attribute with nothing in it, which editors write for a port that is not set.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Literal(text) if text.is_empty())
    }

    pub fn literal_text(&self) -> Option<String> {
        match self {
            Self::Literal(text) | Self::Text(text) => Some(text.clone()),
            Self::Bool(flag) => Some(flag.to_string()),
            Self::Integer(number) => Some(number.to_string()),
            Self::Real(number) => Some(format!("{number:?}")),
            _ => None,
        }
    }

    pub fn is_literal(&self) -> bool {
        self.literal_text().is_some()
    }

    /// Its value comes from literals alone, though a key may choose among them.
    pub fn is_constant(&self) -> bool {
        match self {
            Self::Key(_) => false,
            Self::Choice(parts) => parts[1..].iter().all(Self::is_constant),
            _ => self.parts().iter().all(Self::is_constant),
        }
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Not(part) | Self::Negative(part) => std::slice::from_ref(part),
            Self::Binary(_, parts) => &**parts,
            Self::Choice(parts) => &**parts,
            _ => &[],
        }
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(Self::size).sum::<usize>()
    }

    pub fn visit_keys(&mut self, visit: &mut impl FnMut(&mut Key)) {
        let parts = match self {
            Self::Key(key) => return visit(key),
            Self::Not(part) | Self::Negative(part) => std::slice::from_mut(&mut **part),
            Self::Binary(_, parts) => &mut **parts,
            Self::Choice(parts) => &mut **parts,
            _ => return,
        };
        parts.iter_mut().for_each(|part| part.visit_keys(visit));
    }
}
