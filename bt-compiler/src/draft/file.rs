//! The trees of a whole file.

use std::ops::Range;

use proc_macro2::Delimiter;

use super::flaws::{Flaw, settled};
use super::model::Draft;
use super::print::{Page, Style};
use super::read::{self, Written};
use super::text::{INDENT, indentation, last_line, unindented, width};
use crate::find::{self, Found, Mistake};

/// The trees in the text of a file, in order, without the templates in a `macro_rules!`.
///
/// # Errors
///
/// If the text does not divide into Rust's tokens.
pub fn read(text: &str) -> Result<Vec<Written>, Mistake> {
    let blocks = find::blocks(text)?.into_iter().filter(|found| !found.is_template);
    Ok(blocks.flat_map(|found| read::block(text, &found.group, &found.scope).trees).collect())
}

/// One tree with its comments, at the margin.
///
/// # Errors
///
/// If the text would not read back as this draft.
pub fn print(draft: &Draft) -> Result<String, Vec<Flaw>> {
    Ok(lines(&settled(draft)?, Style::default(), 0).trim_start().to_owned())
}

/// Starts with a line end.
fn lines(draft: &Draft, style: Style, margin: usize) -> String {
    let mut page = Page::new(style, 0, margin);
    page.item(&draft.notes, false, |page| page.tree(draft));
    page.into_text()
}

/// The file with `draft` in place of one of its trees. No other tree changes, nor this one if the
/// draft is as it was read.
///
/// # Errors
///
/// If the text would not read back as this draft.
pub fn replace(text: &str, written: &Written, draft: &Draft) -> Result<String, Vec<Flaw>> {
    if written.draft.as_ref() == Ok(draft) {
        return Ok(text.to_owned());
    }
    let before = &text[..written.range.start];
    let line = last_line(before);
    let starts_line = unindented(line).is_empty();
    let margin = if starts_line { width(line) } else { written.margin };
    let style = Style::of(&text[written.range.clone()], text);
    let tree = lines(&settled(draft)?, style, margin);
    let mut file = match starts_line {
        true => [before, tree.trim_start()].concat(),
        false => [before.trim_end_matches([' ', '\t']), &tree].concat(),
    };
    push_rest(&mut file, &text[written.range.end..], style, written.margin - INDENT);
    Ok(file)
}

/// The file with one more tree: in its last block that is not inside an item, or in a new block.
///
/// # Errors
///
/// If the text would not read back as this draft, or the file does not divide into tokens.
pub fn append(text: &str, draft: &Draft) -> Result<String, Vec<Flaw>> {
    let unreadable = |it: Mistake| vec![Flaw { node: None, message: it.message }];
    let (draft, blocks) = (settled(draft)?, find::blocks(text).map_err(unreadable)?);
    let style = Style::of(text, text);
    let line_end = blank_line(style, 0);
    let Some(found) = blocks.iter().rfind(|it| it.scope.is_empty() && !it.is_template) else {
        let gap = match text.trim_start_matches('\u{feff}') {
            "" => 0,
            text => 2 - usize::from(text.ends_with('\n')),
        };
        let (gap, tree) = (line_end.repeat(gap), lines(&draft, style, INDENT));
        return Ok(format!("{text}{gap}bt_runtime::behavior_tree! {{{tree}{line_end}}}{line_end}"));
    };
    let inside = inside(found);
    let margin = indentation(last_line(&text[..inside.start]));
    let (end, gap) = match read::block(text, &found.group, &[]).trees.last() {
        Some(last) => (last.range.end, line_end.as_str()),
        None => (inside.start, ""),
    };
    let mut file = [&text[..end], gap, &lines(&draft, style, margin + INDENT)].concat();
    push_rest(&mut file, &text[end..], style, margin);
    Ok(file)
}

/// What follows a tree starts a line, since the tree may end with a comment.
fn push_rest(file: &mut String, rest: &str, style: Style, margin: usize) {
    if unindented(rest).starts_with(['\r', '\n']) {
        file.push_str(rest);
    } else {
        file.extend([&blank_line(style, margin), unindented(rest)]);
    }
}

fn blank_line(style: Style, margin: usize) -> String {
    let mut page = Page::new(style, 0, margin);
    page.new_line();
    page.into_text()
}

fn inside(found: &Found) -> Range<usize> {
    let range = found.group.span().byte_range();
    range.start + 1..range.end - 1
}

/// A file after [`format()`].
pub struct Formatted {
    /// The whole file.
    pub text: String,
    /// Why blocks were left as they are. The places are in the old text.
    pub mistakes: Vec<Mistake>,
}

/// Lays out the inside of each block that is neither a template nor under `#[rustfmt::skip]`.
pub fn format(text: &str) -> Formatted {
    let mut file = Formatted { text: String::new(), mistakes: Vec::new() };
    let blocks = find::blocks(text).map_err(|it| file.mistakes.push(it)).unwrap_or_default();
    let mut copied = 0;
    for found in blocks.iter().filter(|it| !it.is_template && !it.keeps_layout) {
        let inside = inside(found);
        file.text.push_str(&text[copied..inside.start]);
        copied = inside.start;
        match format_block(text, found, last_line(&file.text)) {
            Ok(block) => {
                file.text.push_str(&block);
                copied = inside.end;
            }
            Err(mistakes) => file.mistakes.extend(mistakes),
        }
    }
    file.text.push_str(&text[copied..]);
    file
}

/// `line` is what stands before the inside, on its line.
fn format_block(text: &str, found: &Found, line: &str) -> Result<String, Vec<Mistake>> {
    let block = read::block(text, &found.group, &[]);
    let (mut drafts, mut mistakes) = (Vec::new(), Vec::new());
    for written in block.trees {
        match written.draft.and_then(|draft| checked(draft, &written.range)) {
            Ok(draft) => drafts.push(draft),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    if !mistakes.is_empty() {
        return Err(mistakes);
    }
    let old = &text[inside(found)];
    let mut page = Page::new(Style::of(old, text), width(line), indentation(line));
    let padding = if found.group.delimiter() == Delimiter::Brace { " " } else { "" };
    let is_written = match drafts.as_slice() {
        _ if !block.closing.is_empty() => false,
        [] => true,
        [only] if !old.contains('\n') && only.notes.are_empty() => page.try_line(1, |page| {
            page.push(padding);
            page.tree(only);
            page.push(padding);
        }),
        _ => false,
    };
    if !is_written {
        page.indented(&block.closing, !drafts.is_empty(), |page| {
            for (index, draft) in drafts.iter().enumerate() {
                page.push(if index > 0 { "\n" } else { "" });
                page.item(&draft.notes, false, |page| page.tree(draft));
            }
        });
    }
    Ok(page.into_text())
}

/// Refuses a tree, always one with a mistake, that another layout would make a different tree.
fn checked(draft: Draft, range: &Range<usize>) -> Result<Draft, Mistake> {
    match settled(&draft) {
        Ok(_) => Ok(draft),
        Err(_) => Err(Mistake {
            range: range.clone(),
            message: "this tree has a mistake that hides its shape; `cargo bt check` shows it"
                .into(),
        }),
    }
}
