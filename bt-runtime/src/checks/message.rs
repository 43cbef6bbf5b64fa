//! Text that a `const fn` can build.

const CAPACITY: usize = 1024;

pub struct Message {
    bytes: [u8; CAPACITY],
    len: usize,
}

impl Message {
    pub const fn of(parts: &[&str]) -> Self {
        let mut message = Self { bytes: [0; CAPACITY], len: 0 };
        message.extend(parts);
        message
    }

    /// Appends the parts, ending with "…" where they do not fit.
    pub(crate) const fn extend(&mut self, parts: &[&str]) {
        const LIMIT: usize = CAPACITY - "…".len();
        let mut index = 0;
        while index < parts.len() && self.len <= LIMIT {
            if self.len + parts[index].len() <= LIMIT {
                self.push(parts[index]);
            } else {
                while self.len < LIMIT {
                    self.push(" ");
                }
                self.push("…");
            }
            index += 1;
        }
    }

    /// Appends the names as "`a`, `b`", or "none".
    pub(crate) const fn list(&mut self, names: &[&str]) {
        if names.is_empty() {
            self.extend(&["none"]);
        }
        let mut index = 0;
        while index < names.len() {
            self.extend(&[if index == 0 { "`" } else { ", `" }, names[index], "`"]);
            index += 1;
        }
    }

    pub(crate) const fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.extend(&[["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"][number % 10]]);
    }

    const fn push(&mut self, text: &str) {
        let mut index = 0;
        while index < text.len() {
            self.bytes[self.len] = text.as_bytes()[index];
            self.len += 1;
            index += 1;
        }
    }

    pub const fn as_str(&self) -> &str {
        match core::str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(text) => text,
            Err(_) => "",
        }
    }
}

pub(crate) const fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    let mut index = 0;
    while index < a.len() && index < b.len() && a[index] == b[index] {
        index += 1;
    }
    index == a.len() && index == b.len()
}

pub(crate) const fn position(names: &[&str], name: &str) -> Option<usize> {
    let mut index = 0;
    while index < names.len() {
        if same_bytes(names[index].as_bytes(), name.as_bytes()) {
            return Some(index);
        }
        index += 1;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_well() {
        let mut message = Message::of(&["line "]);
        message.number(1_024);
        message.list(&["a", "b"]);
        assert_eq!(message.as_str(), "line 1024`a`, `b`");
    }

    #[test]
    fn a_long_message_is_cut_between_parts() {
        let message = Message::of(&["Überlang -> "; 200]);
        assert!(message.as_str().starts_with("Überlang -> Über"));
        assert!(message.as_str().ends_with(" …"));
    }
}
