//! However a tree is laid out, formatting keeps its meaning and its comments, and is idempotent.
//!
//! `MUTATIONS=100000 cargo test --release -p bt-compiler --all-features --test formatting` tries more.

mod samples;

use bt_compiler::draft::format;
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use samples::{Random, TREES, lex};

const BEFORE: &str = "\u{feff}fn  é( ) { }\t// odd\r\nbehavior_tree!  {";
const AFTER: &str = "}  const  A :u8=1;";

/// Writes tokens with random spaces, line ends and numbered comments between them.
struct Scribe {
    text: String,
    random: Random,
    /// One gap in so many is more than a space.
    calm: usize,
    comments: Vec<String>,
}

impl Scribe {
    fn write(seed: u64, tokens: TokenStream) -> Self {
        let mut random = Random::new(seed);
        let calm = [1, 4, 20, 1000][random.below(4)];
        let mut scribe = Self { text: BEFORE.to_owned(), random, calm, comments: Vec::new() };
        scribe.tokens(tokens);
        scribe.text.push_str(AFTER);
        if seed % 3 == 0 {
            scribe.text = scribe.text.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        scribe
    }

    fn tokens(&mut self, tokens: TokenStream) {
        self.gap();
        for token in tokens {
            match &token {
                TokenTree::Group(group) => {
                    let (open, close) = match group.delimiter() {
                        Delimiter::Brace => ('{', '}'),
                        Delimiter::Bracket => ('[', ']'),
                        _ => ('(', ')'),
                    };
                    self.text.push(open);
                    self.tokens(group.stream());
                    self.text.push(close);
                }
                other => self.text.push_str(&other.to_string()),
            }
            if !matches!(token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint) {
                self.gap();
            }
        }
    }

    fn gap(&mut self) {
        self.text.push(' ');
        while self.random.below(self.calm + 1) == 0 {
            let number = self.comments.len();
            let comment = match self.random.below(8) {
                0 => format!("// «{number}» \" }} /*\n"),
                1 => format!("/* «{number}» // ) */"),
                2 => format!("/* «{number}»\n   /* within */ */"),
                spaces => {
                    self.text.push_str(["\n", "\n\n\n", "\n\t", "\n         ", "  "][spaces - 3]);
                    continue;
                }
            };
            self.text.push_str(&comment);
            self.comments.push(comment.trim_end().to_owned());
        }
    }
}

/// What the macro makes of the file's block, or `None` if it reports a mistake.
fn meaning(file: &str) -> Option<String> {
    let mut groups = lex(file).into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    let input = lex("[bt_runtime]").into_iter().chain(groups.nth(2).unwrap()).collect();
    let output = bt_compiler::expand(input).to_string();
    // The node table quotes `race()` and `task<T>`, which are printed `race` and `task::<T>`.
    let output = output.replace("()\"", "\"").replace("::<", "<");
    Some(output).filter(|it| !it.contains("compile_error"))
}

/// Whether the block could be formatted.
fn check(scribe: &Scribe) -> bool {
    let old = &scribe.text;
    let formatted = format(old);
    let new = &formatted.text;
    let meant = meaning(old);
    if !formatted.mistakes.is_empty() {
        assert_eq!(new, old);
        assert_eq!(meant, None, "a valid tree is refused: {:?}\n{old}", formatted.mistakes);
        return false;
    }
    assert!(new.starts_with(BEFORE) && new.ends_with(AFTER), "{new}");
    assert!(meant.is_none() || meaning(new) == meant, "another tree:\n{old}\n{new}");
    let plain = new.replace("\r\n", "\n");
    for comment in &scribe.comments {
        assert_eq!(plain.matches(comment).count(), 1, "{comment} in\n{old}\n{new}");
    }
    let inside = |text: &str| text[BEFORE.len()..].to_owned();
    if inside(old).contains('\n') {
        let expected =
            if inside(old).contains('\r') { inside(new).matches('\n').count() } else { 0 };
        assert_eq!(inside(new).matches("\r\n").count(), expected, "{new:?}");
    }
    let again = format(new);
    assert!(again.text == *new && again.mistakes.is_empty(), "{old}\n{new}\n{}", again.text);
    true
}

#[test]
fn scrambled_trees_keep_their_meaning_and_their_comments() {
    for seed in 0..samples::count() / 2 {
        let scribe = Scribe::write(seed, TREES[seed as usize % TREES.len()].parse().unwrap());
        assert!(check(&scribe), "seed {seed}");
    }
}

#[test]
fn trees_with_slips_are_formatted_faithfully_or_left_alone() {
    let (strays, count) = (samples::strays(), samples::count());
    let scribes = (0..count).map(|seed| Scribe::write(seed, samples::mutant(seed, &strays)));
    // A slip can put two tokens side by side that are no longer tokens.
    let lexed = scribes.filter(|scribe| scribe.text.parse::<TokenStream>().is_ok());
    let formatted = lexed.filter(check).count() as u64;
    assert!(count / 10 < formatted && formatted < count * 9 / 10, "{formatted} of {count}");
}

#[track_caller]
fn assert_becomes(old: &str, new: &str) {
    for text in [old, new] {
        let formatted = format(text);
        assert_eq!(formatted.mistakes, []);
        assert_eq!(formatted.text, new);
    }
}

#[test]
fn the_layout() {
    let old = r#"mod ai {
    behavior_tree!{
/// Docs.
  #[derive(Clone)]  pub(crate)  tree  A<T>( me :&mut Me;ref v:T, ) where T:Copy{
  blackboard{a:u8=1;
  b : u8 // beside
  }
  clock=me.now;

  priority "p"{ // first
  guard( me.ok ){action(a+b);};


  #[claims(legs)] #[claims(voice)] task::< Go >(go(
      "two
  lines",
  ))
  ;if a {wait(1s)} else {if b {wait(2s),
  }}
  match me.order{A=>{slot x,slot y}
  _=>sequence{}}
  // last
  }}
  tree B(){action(())}
}
}"#;
    let new = r#"mod ai {
    behavior_tree!{
        /// Docs.
        #[derive(Clone)]
        pub(crate) tree A<T>(me: &mut Me, ref v: T) where T:Copy {
            clock = me.now;
            blackboard {
                a: u8 = 1,
                b: u8, // beside
            }

            priority "p" {
                // first
                guard(me.ok) { action(a+b) },

                #[claims(legs, voice)]
                task::<Go>(go(
                    "two
  lines",
                )),
                if a {
                    wait(1s)
                } else if b {
                    wait(2s)
                },
                match me.order {
                    A => { slot x, slot y },
                    _ => sequence {},
                },
                // last
            }
        }

        tree B() { action(()) }
    }
}"#;
    assert_becomes(old, new);
    let tabs = |text: &str| text.replace("    ", "\t").replace('\n', "\r\n");
    assert_becomes(&tabs(&new.replace("guard(me.ok) {", "guard(me.ok){")), &tabs(new));
}

#[test]
fn a_list_breaks_only_past_a_hundred_columns() {
    let file = |nodes: &str| {
        format!("behavior_tree! {{\n    tree A() {{\n        {nodes},\n        slot s,\n    }}\n}}")
    };
    let leaf = |len| format!("action({})", "é".repeat(len));
    let fits = file(&format!("once {{ {} }}", leaf(74)));
    assert_eq!(fits.lines().nth(2).unwrap().chars().count(), 100);
    assert_becomes(&fits, &fits);
    assert_becomes(
        &file(&format!("once {{ {} }}", leaf(75))),
        &file(&format!("once {{\n            {}\n        }}", leaf(75))),
    );
}

#[test]
fn templates_and_skipped_blocks_stay_as_they_are() {
    let block = "behavior_tree! { tree  A( ) {slot a} }";
    for file in [
        format!("macro_rules! m {{ () => {{ {block} }} }}"),
        format!("#[rustfmt::skip] {block}"),
        format!("#[rustfmt::skip] mod m {{ {block} }}"),
        format!("/// {block}\nconst A: &str = \"{block}\";"),
    ] {
        assert_becomes(&file, &file);
    }
    let next = format!("#[rustfmt::skip] mod m {{}} {block}");
    assert_becomes(&next, &next.replace("tree  A( ) {slot a}", "tree A() { slot a }"));
}

#[test]
fn a_block_with_a_mistake_is_left_with_the_macros_message() {
    let old = "behavior_tree! { tree  A() { sequense { slot a } } } behavior_tree!(tree  B() {});";
    let formatted = format(old);
    assert_eq!(formatted.text, old.replace("tree  B", "tree B"));
    let [mistake] = formatted.mistakes.as_slice() else { panic!("{:?}", formatted.mistakes) };
    assert_eq!(&old[mistake.range.clone()], "sequense");
    assert!(mistake.message.ends_with("did you mean `sequence`?"), "{}", mistake.message);
}

#[test]
fn a_label_stays_readable() {
    let file = r#"behavior_tree! { tree A() { slot a "नमस्ते, it's \"a\\b\"\n\u{feff}" } }"#;
    assert_becomes(file, file);
}

#[test]
fn a_label_does_not_lose_a_suffix() {
    let old = r#"behavior_tree! { tree  A() { slot a "x"y } }"#;
    let formatted = format(old);
    assert_eq!(formatted.text, old);
    assert!(formatted.mistakes[0].message.starts_with("a label is a string"));
}

#[test]
fn a_file_that_is_not_tokens_is_refused_with_the_cause() {
    for (file, cause) in [
        ("a {", "`{` is never closed"),
        ("( }", "`}` does not match"),
        ("//! a\rb", "CR alone"),
        ("/* a", "comment is never closed"),
        ("\"a", "literal is unclosed"),
        ("\u{1b}[0m", "stray character '\\u{1b}'"),
    ] {
        let formatted = format(file);
        assert!(formatted.mistakes[0].message.contains(cause), "{:?}", formatted.mistakes);
        assert_eq!(formatted.text, file);
    }
}

fn file_of(body: &str) -> String {
    let lines: String = body.lines().map(|line| format!("        {line}\n")).collect();
    format!("behavior_tree! {{\n    tree A() {{\n{lines}    }}\n}}").replace("\n        \n", "\n\n")
}

#[test]
fn an_outro_follows_its_body_on_the_same_line() {
    for (old, new) in [
        ("try \"a\"{slot a}\non_end{slot b}", "try \"a\" { slot a } on_end { slot b }"),
        ("try{slot a\n}\non_halt\n{slot b}", "try {\n    slot a\n} on_halt {\n    slot b\n}"),
        (
            "try { slot a } // why\non_halt { slot b }",
            "try {\n    slot a\n}\n// why\non_halt {\n    slot b\n}",
        ),
        // Only an `else` sheds the braces around an `if`.
        ("try {} on_end {if a {slot b}}", "try {} on_end { if a { slot b } }"),
        ("priority (resume){slot a}", "priority(resume) { slot a }"),
    ] {
        assert_becomes(&file_of(old), &file_of(new));
    }
}

#[test]
fn scrambled_outros_keep_their_meaning_and_their_comments() {
    let tree = r#"tree A(a: &bool) {
        priority(resume) {
            guard(*a) {
                if *a { try "x" { wait_ticks(1) } on_end { wait_ticks(2), wait_ticks(3) } }
                else { wait_ticks(4) }
            },
            try { try { wait_ticks(5) } on_halt { wait_ticks(6) } } on_halt { if *a { action(()) } },
        }
    }"#;
    for seed in 0..100 {
        let scribe = Scribe::write(seed, tree.parse().unwrap());
        assert!(meaning(&scribe.text).is_some() && check(&scribe), "seed {seed}");
    }
}

#[test]
fn a_clause_of_another_kind_is_refused() {
    for body in ["try {} else {}", "if a {} on_halt {}", "try {} on_halt if a {}"] {
        let formatted = format(&file_of(body));
        assert_eq!((formatted.text, formatted.mistakes.len()), (file_of(body), 1));
    }
}

#[test]
fn slots_ranges_and_the_error_setting_are_kept() {
    for body in [
        "slot attack { wait(200ms..300ms), repeat(2..=5) { slot b } }",
        "slot attack(target: who),\nslot b,",
        "slot attack(target: who) \"hit\" {\n    // By default.\n    wait(1s)\n}",
        "subtree B(me) { attack(me, target: Id) => slot a(target: target), b => { slot c } }",
        "error = bb.fault; // Read by the caller.\nclock = super;\n\nslot a",
        "// Handed up.\nerror: Fault<u8, u8> = super;\n\nslot a",
    ] {
        assert_becomes(&file_of(&body.replace("slot ", "slot   ")), &file_of(body));
    }
}
