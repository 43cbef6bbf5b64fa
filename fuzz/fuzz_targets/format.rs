//! Formatting is idempotent and stays inside blocks, and an edit changes only its own tree.

#![no_main]

mod text;

use bt_compiler::draft::{self, Draft};
use proc_macro2::{TokenStream, TokenTree};

// What follows a form feed is typed into the editor.
libfuzzer_sys::fuzz_target!(|text: &str| {
    let (text, typed) = text.split_once('\x0C').unwrap_or((text, ""));
    let file = text::as_file(text);
    format(&file);
    edit(&file, typed);
    text::forget_parsed_text();
});

fn format(old: &str) {
    let formatted = draft::format(old);
    assert!(formatted.mistakes.iter().all(|it| old.get(it.range.clone()).is_some()));
    let new = formatted.text;
    if new != old {
        assert_eq!(outside_blocks(&new), outside_blocks(old));
        assert_eq!(draft::format(&new).text, new, "formatting again changes it");
        // A label may be spelt anew.
        if !["\\", "r\"", "r#"].iter().any(|escape| old.contains(escape) || new.contains(escape)) {
            assert_eq!(letters(&new), letters(old), "text is lost or gained in:\n{new}");
        }
    }
}

/// Sorted, since settings and comments may move. A node's several `#[claims]` become one.
fn letters(text: &str) -> String {
    let text = text.replace("claims", "");
    let mut letters: Vec<_> = text.chars().filter(|it| it.is_alphanumeric()).collect();
    letters.sort_unstable();
    letters.into_iter().collect()
}

fn outside_blocks(text: &str) -> Vec<&str> {
    let mut pending = vec![text.parse::<TokenStream>().expect("it must divide into tokens")];
    let mut edges = vec![0, text.len()];
    while let Some(tokens) = pending.pop() {
        let mut before = [String::new(), String::new()];
        for token in tokens {
            let word = match token {
                TokenTree::Group(group) if before == ["behavior_tree", "!"] => {
                    let range = group.span().byte_range();
                    edges.extend([range.start + 1, range.end - 1]);
                    String::new()
                }
                TokenTree::Group(group) => {
                    pending.push(group.stream());
                    String::new()
                }
                other => other.to_string(),
            };
            before = [std::mem::take(&mut before[1]), word];
        }
    }
    edges.sort_unstable();
    edges.chunks(2).map(|edges| &text[edges[0]..edges[1]]).collect()
}

fn edit(old: &str, typed: &str) {
    let Ok(trees) = draft::read(old) else { return };
    let Some(at) = old.len().checked_rem(trees.len()) else { return };
    let Ok(read) = &trees[at].draft else { return };
    assert_eq!(draft::replace(old, &trees[at], read).as_deref(), Ok(old));

    let mut edited = Draft { name: "Edited".to_owned(), ..read.clone() };
    type_into(&mut edited, typed);
    let Ok(new) = draft::replace(old, &trees[at], &edited) else { return };
    let again = draft::read(&new).expect("it must divide into tokens");
    assert_eq!(again.len(), trees.len(), "{new}");
    for (index, (before, after)) in trees.iter().zip(&again).enumerate() {
        if index == at {
            assert_eq!(after.draft.as_ref().map(|it| &*it.name), Ok("Edited"), "{new}");
        } else {
            assert_eq!(after.name, before.name, "{new}");
            assert_eq!(after.draft.is_ok(), before.draft.is_ok(), "{new}");
        }
    }
    assert!(new.starts_with(old[..trees[at].range.start].trim_end()), "{new}");
    assert!(new.ends_with(old[trees[at].range.end..].trim_start()), "{new}");
}

/// The first character picks the field.
fn type_into(draft: &mut Draft, typed: &str) {
    let mut rest = typed.chars();
    let (Some(field), Some(node)) = (rest.next(), draft.body.items.first_mut()) else { return };
    let text = rest.as_str().to_owned();
    match u32::from(field) % 10 {
        0 => node.arguments = text,
        1 => node.r#type = text,
        2 => node.label = Some(text),
        3 => node.claims.push(text),
        4 => node.notes.above.push(text),
        5 => node.notes.beside = text,
        6 => draft.notes.above.push(text),
        7 => draft.notes.beside = text,
        8 => draft.generics = text,
        _ => draft.bounds = text,
    }
}
