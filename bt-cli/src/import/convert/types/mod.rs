//! The types that keys and ports get, and the literals of each.

mod infer;
mod settle;

pub use infer::infer;
pub use settle::Types;

use super::xml::Element;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    Bool,
    /// One of Rust's.
    Number(&'static str),
    Text,
    /// Of such numbers. XML writes it as `1;2;3`.
    List(&'static str),
    /// Of a `RateController`.
    Timer,
    /// A type for the user to fill in: its C++ name at first, and its alias once `infer` is done.
    Alias(String),
    /// Of a port whose keys differ in type: the name of a type parameter of its stub.
    Any(String),
}

pub const INTEGER: Type = Type::Number("i64");
pub const REAL: Type = Type::Number("f64");

const NUMBERS: [(&str, &[&str]); 11] = [
    ("f64", &["double"]),
    ("f32", &["float"]),
    ("i8", &["int8_t", "signed char"]),
    ("i16", &["int16_t", "short"]),
    ("i32", &["int32_t", "int"]),
    ("i64", &["int64_t", "long", "long long"]),
    ("u8", &["uint8_t", "unsigned char"]),
    ("u16", &["uint16_t", "unsigned short"]),
    ("u32", &["uint32_t", "unsigned int", "unsigned"]),
    ("u64", &["uint64_t", "unsigned long", "unsigned long long"]),
    ("usize", &["size_t"]),
];

impl Type {
    /// `None` if the port's declaration names no type, or one that takes anything.
    pub fn declared_by(port: &Element) -> Option<Self> {
        let cpp = port.attribute("type")?.trim();
        let is_any = ["", "void", "BT::Any", "BT::AnyTypeAllowed", "AnyTypeAllowed"].contains(&cpp);
        let number = |cpp: &str| {
            let cpp = cpp.trim_start_matches("std::");
            NUMBERS.iter().find(|(_, names)| names.contains(&cpp)).map(|(rust, _)| *rust)
        };
        let cpp = without_allocator(cpp);
        let item = cpp.strip_prefix("std::vector<").and_then(|it| it.strip_suffix('>'));
        Some(match cpp.as_str() {
            _ if is_any => return None,
            "bool" => Self::Bool,
            "string" | "std::string" => Self::Text,
            _ => (number(&cpp).map(Self::Number))
                .or_else(|| item.and_then(number).map(Self::List))
                .unwrap_or(Self::Alias(cpp)),
        })
    }

    /// What the value of an attribute looks like. `007` and `1e5` are text, as an ID may be.
    pub fn of_literal(text: &str) -> Self {
        let text = text.trim();
        let is_real = |text: &str| {
            let digits = text.trim_start_matches('-');
            let is_code = digits.len() > 1 && digits.starts_with('0') && !digits.starts_with("0.");
            !is_code
                && (text.contains(['.', '-']) || !text.contains(['e', 'E']))
                && number(text, "f64").is_some()
        };
        match text.parse::<i64>() {
            Ok(whole) if whole.to_string() == text => INTEGER,
            _ if boolean(text).is_some() => Self::Bool,
            _ if is_real(text) => REAL,
            _ if text.contains(';') && text.split_terminator(';').all(|it| is_real(it.trim())) => {
                Self::List("f64")
            }
            _ => Self::Text,
        }
    }

    /// `text` as a Rust value of this type, if it is one.
    pub fn literal(&self, text: &str) -> Option<String> {
        match self {
            Self::Bool => boolean(text).map(|it| it.to_string()),
            Self::Number(name) => number(text, name),
            Self::List(name) => {
                let items = text.split(';').filter(|it| !it.trim().is_empty());
                let items: Option<Vec<_>> = items.map(|it| number(it, name)).collect();
                Some(format!("vec![{}]", items?.join(", ")))
            }
            Self::Text | Self::Alias(_) => Some(format!("{}::from({text:?})", self.owned())),
            Self::Timer | Self::Any(_) => None,
        }
    }

    pub fn is_real(&self) -> bool {
        matches!(self, Self::Number("f32" | "f64"))
    }

    pub fn is_copy(&self) -> bool {
        matches!(self, Self::Bool | Self::Number(_) | Self::Timer)
    }

    pub fn owned(&self) -> String {
        match self {
            Self::Bool => "bool".into(),
            Self::Number(name) => (*name).into(),
            Self::Text => "String".into(),
            Self::List(item) => format!("Vec<{item}>"),
            Self::Timer => "Option<Micros>".into(),
            Self::Alias(name) | Self::Any(name) => name.clone(),
        }
    }

    /// What a shared reference to it points to.
    pub fn borrowed(&self) -> String {
        match self {
            Self::Text => "str".into(),
            Self::List(item) => format!("[{item}]"),
            _ => self.owned(),
        }
    }
}

/// Groot2 writes a ROS message as `Pose_<std::allocator<void> >`, and a vector with its allocator.
fn without_allocator(cpp: &str) -> String {
    let cpp = cpp.replace("_<std::allocator<void> >", "").replace("_<std::allocator<void>>", "");
    match cpp.split_once(", std::allocator<").or_else(|| cpp.split_once(",std::allocator<")) {
        Some((vector, _)) => format!("{vector}>"),
        None => cpp,
    }
}

pub fn boolean(text: &str) -> Option<bool> {
    match text.trim() {
        "true" | "True" | "TRUE" | "1" => Some(true),
        "false" | "False" | "FALSE" | "0" => Some(false),
        _ => None,
    }
}

/// `text` as a Rust literal of that type, if it is one.
fn number(text: &str, kind: &str) -> Option<String> {
    let text = text.trim();
    if let Some(bits) = kind.strip_prefix('f') {
        let largest = if bits == "32" { f32::MAX.into() } else { f64::MAX };
        return text
            .parse()
            .ok()
            .filter(|it: &f64| it.abs() <= largest)
            .map(|it| format!("{it:?}"));
    }
    // Editors write a whole number as `5.000000`.
    let whole = text.split_once('.').filter(|(_, tail)| tail.bytes().all(|it| it == b'0'));
    let value: i128 = whole.map_or(text, |(whole, _)| whole).parse().ok()?;
    let bits = kind[1..].parse().unwrap_or(u32::BITS);
    let range =
        if kind.starts_with('i') { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1 << bits };
    range.contains(&value).then(|| value.to_string())
}
