//! A tree's header, settings and blackboard.

use proc_macro2::{Delimiter, Group, TokenTree};

use super::source::Source;
use crate::code::scan::{angles_len, is_group, starts_field, starts_with, type_len, value_len};
use crate::draft::model::{Blackboard, Draft, Entry, List, Node, Notes};
use crate::parse::Cursor;
use crate::report::{Result, fail};

impl Source<'_> {
    /// The caller takes the comments that are hoisted from its header, and those beside it.
    pub fn tree(&mut self, input: &mut Cursor) -> Result<Draft> {
        let mut draft = Draft::default();
        draft.notes.above = self.above(input, None)?;
        drop_leading_blank(&mut draft.notes);
        let mut prefix = Vec::new();
        if input.eat_word("pub") {
            let scope = input.group(Delimiter::Parenthesis).map(TokenTree::Group);
            prefix.push(format!("pub{}", self.quote(scope.as_slice())));
        }
        prefix.extend(input.eat_word("const").then(|| "const".to_owned()));
        draft.prefix = prefix.join(" ");
        if !input.eat_word("tree") {
            return fail(input.span(), "expected `tree`");
        }
        draft.name = input.name("expected the tree's name")?.to_string();
        if input.at("<") {
            draft.generics = self.quote(input.take(angles_len(input.rest())));
        }
        let Some(parameters) = input.group(Delimiter::Parenthesis) else {
            return fail(input.span(), "expected parameters");
        };
        draft.parameters = self.entries(&parameters)?;
        if input.at_word("where") {
            draft.bounds = self.quote(input.take(input.rest().len() - 1));
        }
        let Some(braces) = input.group(Delimiter::Brace).filter(|_| input.is_done()) else {
            return fail(input.span(), "expected the tree's body, in braces");
        };
        draft.body = self.list(&braces, |source, input| source.member(input, &mut draft))?;
        Ok(draft)
    }

    /// A node of the body, or else a setting, which is added to the draft.
    fn member(&mut self, input: &mut Cursor, draft: &mut Draft) -> Result<Option<Node>> {
        let is_setting = match input.rest() {
            [TokenTree::Ident(word), rest @ ..] if word == "clock" || word == "random" => {
                starts_with(rest, "=")
            }
            [TokenTree::Ident(word), rest @ ..] if word == "error" => {
                starts_with(rest, "=") || (starts_with(rest, ":") && !starts_with(rest, "::"))
            }
            _ => false,
        };
        if is_setting {
            draft.settings.push(self.entry(input)?);
        } else if input.at_word("blackboard") {
            let (mark, above) = (self.mark(), self.above(input, None)?);
            let keyword = input.take(1)[0].span();
            let Some(braces) = input.group(Delimiter::Brace).filter(|_| draft.blackboard.is_none())
            else {
                return fail(keyword, "expected one `blackboard { … }`");
            };
            let fields = self.entries(&braces)?;
            let notes = self.end_item(input, mark, above)?;
            draft.blackboard = Some(Blackboard { notes, fields });
        } else {
            return self.item(input, None).map(Some);
        }
        Ok(None)
    }

    fn entries(&mut self, group: &Group) -> Result<List<Entry>> {
        self.list(group, |source, input| source.entry(input).map(Some))
    }

    fn entry(&mut self, input: &mut Cursor) -> Result<Entry> {
        let (mark, above) = (self.mark(), self.above(input, None)?);
        let ends = |rest: &[TokenTree]| [",", ";", "="].iter().any(|end| starts_with(rest, end));
        let mut entry = Entry::default();
        let len = type_len(input.rest(), |rest| ends(rest) || starts_with(rest, ":"));
        entry.name = self.quote(input.take(len));
        if input.eat(":") {
            let len = type_len(input.rest(), |rest| ends(rest) || starts_field(rest));
            entry.r#type = self.quote(input.take(len));
        }
        if input.eat("=") {
            entry.value = self.quote(&input.code(value_len, "expected a value after `=`")?.tokens);
        }
        if entry.name.is_empty() {
            return fail(input.span(), "expected a name");
        }
        if !input.is_done() && !input.at(",") && !input.at(";") {
            return fail(input.last_span(), "expected `,` after this");
        }
        Ok(Entry { notes: self.end_item(input, mark, above)?, ..entry })
    }

    /// Takes the separator, and gives all the item's comments.
    pub fn end_item(
        &mut self,
        input: &mut Cursor,
        mark: usize,
        above: Vec<String>,
    ) -> Result<Notes> {
        let braced = input.since(0).last().is_some_and(|last| is_group(last, Delimiter::Brace));
        if !input.eat_separator() && !braced && !input.is_done() {
            return fail(input.last_span(), "expected `,` after this");
        }
        let mut notes = self.finish(input, mark);
        notes.above.splice(..0, above);
        Ok(notes)
    }
}

fn drop_leading_blank(notes: &mut Notes) {
    if notes.above.first().is_some_and(String::is_empty) {
        notes.above.remove(0);
    }
}
