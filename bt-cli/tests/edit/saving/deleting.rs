//! Deleting a tree, and putting it back.

use crate::editor::{Folder, TREES, accepted, assert_refused};

#[test]
fn only_the_tree_goes_and_it_comes_back_byte_for_byte() {
    let [a, b] = ["tree A() { wait_ticks(1) }", "tree B() {  wait_ticks( 2 ) }"];
    for (whole, rest) in [
        (
            format!("{{\n    /// Doc.\n    {a} // Beside.\n\n    {b}\n}}"),
            format!("{{\n    {b}\n}}"),
        ),
        (format!("{{\r\n\t{b}\r\n\r\n\t{a}\r\n}}\r\n"), format!("{{\r\n\t{b}\r\n}}\r\n")),
        (format!("{{ {a} {b} }}"), format!("{{  {b} }}")),
        (format!("{{\n    {a}\n}}"), "{\n}".to_owned()),
        (
            format!("{{\n    #[cfg(a)]\n    {a}\n    #[cfg(b)]\n    {a}\n}}"),
            format!("{{\n    #[cfg(b)]\n    {a}\n}}"),
        ),
    ] {
        let [whole, rest] =
            [whole, rest].map(|block| format!("\u{feff}// ünë\nbehavior_tree! {block}"));
        let folder = Folder::with(&[("a.rs", &whole)]);
        let editor = folder.edit(&[]);
        let tree = editor.tree("A");
        let cut = accepted(&editor.post("delete", &tree));
        assert_eq!(folder.read("a.rs"), rest);
        assert_eq!(accepted(&editor.post("restore", &cut)), tree);
        assert_eq!(folder.read("a.rs"), whole);
    }
}

#[test]
fn neither_deleting_nor_restoring_loses_a_change_on_disk() {
    let folder = Folder::with(&[("a.rs", TREES)]);
    let editor = folder.edit(&[]);
    let stale = editor.tree("Walk");
    let changed = TREES.replace("+= 2", "+= 3");
    folder.write("a.rs", &changed);
    assert_refused(&editor.post("delete", &stale), 409, "Walk has just changed");

    let cut = accepted(&editor.post("delete", &editor.tree("Walk")));
    let rest = folder.read("a.rs");
    folder.write("a.rs", "fn nothing() {}\n");
    assert_refused(&editor.post("restore", &cut), 409, "*steps += 3");
    let edit = |text: &str| format!("// New.\n{}", text.replace(">9", ">8"));
    folder.write("a.rs", edit(&rest));
    let mut smuggled = cut.clone();
    smuggled["text"] = "tree Walk() {} } fn main() {} behavior_tree! {".into();
    assert_refused(&editor.post("restore", &smuggled), 409, "its place");
    accepted(&editor.post("restore", &cut));
    assert_refused(&editor.post("restore", &cut), 409, "already has a tree named `Walk`");
    assert_eq!(folder.read("a.rs"), edit(&changed));
}
