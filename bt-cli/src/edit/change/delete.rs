//! Takes a tree out of its file, and puts it back.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag};

use crate::edit::save;
use crate::edit::workspace::{File, Workspace};
use crate::server::http::{Refusal, refuse};

#[derive(Deserialize)]
pub struct Request {
    id: String,
    version: String,
}

/// A deleted tree's text, with the rest of its file on either side.
#[derive(Deserialize, Serialize)]
pub struct Cut {
    file: String,
    before: String,
    text: String,
    after: String,
}

/// Also gives the file as it is now.
pub fn delete(workspace: &Workspace, request: &Request) -> Result<(File, Cut), Refusal> {
    let snapshot = workspace.read();
    let (file, index) = snapshot.tree(&request.id)?;
    let (tree, text) = (&file.trees()[index], &file.source.text);
    if tree.version != request.version {
        return Err(refuse(
            409,
            format!("{} has just changed in {}", tree.written.name, file.name),
        ));
    }
    file.require_parsed(index)?;
    let range = with_its_lines(text, tree.written.range.clone());
    let [before, text, after] = [&text[..range.start], &text[range.clone()], &text[range.end..]];
    let rest = file.with_text([before, after].concat());
    save::write_all(workspace, &[(file, &rest)])?;
    Ok((
        rest,
        Cut {
            file: file.name.clone(),
            before: before.into(),
            text: text.into(),
            after: after.into(),
        },
    ))
}

/// Gives the file as it is now, and the tree's place among its trees.
pub fn restore(workspace: &Workspace, cut: &Cut) -> Result<(File, usize), Refusal> {
    let snapshot = workspace.read();
    let file = snapshot.file(&cut.file)?;
    let (trees, now) = (file.readable(409)?, &file.source.text);
    let left = [&*cut.before, &cut.after].concat();
    let at = same_place(&left, cut.before.len(), now);
    let whole = file.with_text([&now[..at], &cut.text, &now[at..]].concat());
    // The page may write nothing but a tree.
    let is_cut = |range: &Range<usize>| {
        range.start >= at && whole.source.text[range.clone()] == *cut.text.trim()
    };
    let index = whole.trees().iter().position(|tree| is_cut(&tree.written.range));
    let Some(index) = index.filter(|_| whole.trees().len() == trees.len() + 1) else {
        let cause = format!("its place in {} is gone. This was its text: {}", file.name, cut.text);
        return Err(refuse(409, cause));
    };
    let own = &whole.trees()[index].written;
    // Trees under different `#[cfg]`s may have shared the name all along.
    let count = |file: &File| {
        let trees = file.trees().iter().map(|tree| &tree.written);
        trees.filter(|it| (&it.name, &it.scope) == (&own.name, &own.scope)).count()
    };
    if count(file) > count(&file.with_text(left)) {
        return Err(refuse(409, format!("{} already has a tree named `{}`", file.name, own.name)));
    }
    save::write_all(workspace, &[(file, &whole)])?;
    Ok((whole, index))
}

/// With the lines that it has to itself, and one blank line that sets it apart from another tree.
fn with_its_lines(text: &str, range: Range<usize>) -> Range<usize> {
    let blank_line = |text: &str| {
        text.split_inclusive('\n').next().filter(|it| it.trim().is_empty()).map(str::len)
    };
    let before = text[..range.start].trim_end_matches([' ', '\t']);
    let Some(rest) = blank_line(&text[range.end..]).filter(|_| before.ends_with('\n')) else {
        return range;
    };
    let end = range.end + rest;
    let line_above = before.split_inclusive('\n').next_back().filter(|it| it.trim().is_empty());
    match blank_line(&text[end..]) {
        Some(below) => before.len()..end + below,
        None => before.len() - line_above.map_or(0, str::len)..end,
    }
}

/// Where a byte of `old` is in `new`. A place in lines that have changed goes to their start.
fn same_place(old: &str, byte: usize, new: &str) -> usize {
    let start = old[..byte].rfind('\n').map_or(0, |at| at + 1);
    let line = old[..start].matches('\n').count();
    let bytes_of =
        |lines: usize| new.split_inclusive('\n').take(lines).map(str::len).sum::<usize>();
    let [these, those] = [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let diff = similar::capture_diff_slices(Algorithm::Patience, &these, &those);
    match diff.iter().map(|it| it.as_tag_tuple()).find(|(_, old, _)| old.contains(&line)) {
        Some((DiffTag::Equal, old, new)) => bytes_of(new.start + line - old.start) + byte - start,
        Some((_, _, new)) => bytes_of(new.start),
        None => new.len(),
    }
}
