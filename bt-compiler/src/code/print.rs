//! Writes tokens as a person would. rustc's own spacing differs between its versions.

use proc_macro2::{Delimiter, Spacing, TokenTree};

use super::scan::{is_group, is_prefix_keyword, is_punct, is_word};

pub fn one_line(tokens: &[TokenTree]) -> String {
    let mut line = Line::default();
    let mut index = 0;
    while let Some(token) = tokens.get(index) {
        let len = match token {
            TokenTree::Punct(_) => {
                let operator = line.operator_at(&tokens[index..]);
                line.operator(&operator, tokens.get(index + operator.len()));
                operator.len()
            }
            other => {
                line.operand(other);
                1
            }
        };
        index += len;
    }
    line.text
}

#[derive(Default)]
struct Line {
    text: String,
    after_operand: bool,
    /// No space may come next.
    glued: bool,
    after_type_name: bool,
    open_angles: usize,
    in_closure_parameters: bool,
}

impl Line {
    fn push(&mut self, text: &str, tight_before: bool, tight_after: bool, completes: bool) {
        if !(self.text.is_empty() || self.glued || tight_before) {
            self.text.push(' ');
        }
        self.text.push_str(text);
        (self.glued, self.after_operand, self.after_type_name) = (tight_after, completes, false);
    }

    fn operand(&mut self, token: &TokenTree) {
        let text = match token {
            TokenTree::Group(group) => {
                let inner = one_line(&group.stream().into_iter().collect::<Vec<_>>());
                match group.delimiter() {
                    Delimiter::Parenthesis => format!("({inner})"),
                    Delimiter::Bracket => format!("[{inner}]"),
                    Delimiter::Brace if inner.is_empty() => "{}".to_owned(),
                    Delimiter::Brace => format!("{{ {inner} }}"),
                    Delimiter::None => inner,
                }
            }
            other => other.to_string().replace('\r', "").replace('\n', "\\n"),
        };
        let is_postfix =
            is_group(token, Delimiter::Parenthesis) || is_group(token, Delimiter::Bracket);
        let completes = !is_prefix_keyword(token) && !is_word(token, "as");
        self.push(&text, is_postfix && self.after_operand, false, completes);
        self.after_type_name = text.starts_with(char::is_uppercase) && text != text.to_uppercase();
    }

    fn operator_at(&self, tokens: &[TokenTree]) -> String {
        const LONG: &str =
            "<<= >>= ..= :: -> => == != <= >= && || += -= *= /= %= ^= &= |= << >> ..";
        let mut joined = String::new();
        for token in tokens.iter().take(3) {
            let TokenTree::Punct(punct) = token else { break };
            joined.push(punct.as_char());
            if punct.spacing() == Spacing::Alone {
                break;
            }
        }
        let closes_angle = self.open_angles > 0 && is_punct(&tokens[0], '>');
        let long = LONG.split(' ').find(|long| !closes_angle && joined.starts_with(long));
        long.unwrap_or(&joined[..1]).to_owned()
    }

    fn operator(&mut self, operator: &str, next: Option<&TokenTree>) {
        let after_operand = self.after_operand;
        match operator {
            "," | ";" | ":" => self.push(operator, true, false, false),
            "." | "::" | ".." | "..=" => self.push(operator, after_operand, true, false),
            "?" => self.push(operator, after_operand, !after_operand, after_operand),
            "!" if after_operand && matches!(next, Some(TokenTree::Group(_))) => {
                self.push(operator, true, false, true);
            }
            "<" if !after_operand || self.after_type_name => {
                self.open_angles += 1;
                self.push(operator, after_operand, true, false);
            }
            ">" if self.open_angles > 0 => {
                self.open_angles -= 1;
                self.push(operator, true, false, true);
            }
            "|" if self.in_closure_parameters || !after_operand => {
                let closes = self.in_closure_parameters;
                self.in_closure_parameters = !closes;
                self.push(operator, closes, !closes, false);
            }
            "'" | "#" => self.push(operator, false, true, false),
            _ => self.push(operator, false, !after_operand && operator != "||", false),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidy_text_is_printed_as_it_was_written() {
        for text in [
            "guard(!me.is_safe() && world.threats[0].distance < -3.0, hard)",
            "task::<Go<Vec<u8>>>(Go::to(&mut me.legs, 1..=2), Point { x: *x })",
            "let ref at: Option<Vec2> = find(|a, b| a < LIMIT || b as u8 > 1)?",
            "action(println!(\"a  b\"); *count += 1;)",
        ] {
            let tokens: proc_macro2::TokenStream = text.parse().unwrap();
            assert_eq!(one_line(&tokens.into_iter().collect::<Vec<_>>()), text);
        }
    }
}
