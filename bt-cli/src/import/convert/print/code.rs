//! A Rust expression, which knows when it needs parentheses.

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
    pub fn tight(text: String) -> Self {
        Self { text, binds: TIGHTEST }
    }

    pub fn loose(text: String) -> Self {
        Self { text, binds: 0 }
    }

    pub fn at_least(self, binds: usize) -> String {
        if self.binds >= binds { self.text } else { format!("({})", self.text) }
    }

    pub fn operand(self) -> String {
        self.at_least(TIGHTEST)
    }

    pub fn infix(self, sign: &str, right: Self) -> Self {
        let binds = PRECEDENCE.iter().position(|it| it.contains(&sign)).map_or(0, |at| at + 1);
        let left = self.at_least(binds + usize::from(COMPARISONS.contains(&sign)));
        Self { text: format!("{left} {sign} {}", right.at_least(binds + 1)), binds }
    }
}
