//! Valid trees, and slips made in them.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// Between them they have every kind of node. They are small, so that many can be tried.
pub const TREES: &[&str] = &[
    "#[derive(Clone)] pub const tree A<'a, T: Copy, const N: usize>(me: &'a mut impl Legs, ref v: T)
     where T: Send { blackboard { #[doc = \"x\"] at: Option<u8> = None } action(bb.at = None;) }",
    "tree A(me: &M) { clock = me.now(); timeout(1.5s, hard) { wait(me.pause), wait_ticks(3) } }",
    "#[save(durable, version = 2)] tree A(w: &W) { utility { w.a => #[save(restart)] action(w.on()),
         w.b => { #[save(restart)] wait_until(w.c) } }, invert { #[save(restart)] slot s } }",
    "tree A() { clock = super; race { every(2min) { log(\"{}\", now) }, slot work } }",
    "tree A(w: &W) { random = w.seed; random { 3 => fired(w.hit), w.n => { wait_for(w.hit) } } }",
    "tree A(me: &mut M) { priority { guard(me.ok) { task(ai::Go::<2>::to(1), me) }, task(Idle) } }",
    "tree A(me: &M) { let at: Pair<u8, u8> = me.find(|a, b| a < b)?, changed::<u8>(at.0) }",
    "tree A(me: &M) { match me.order { Go { to: u8, .. } if to > 1 => action(to), _ => slot s } }",
    "tree A(me: &M) { if me.a \"x\" { once { wait_until(me.b) } } else if me.c { action(()) } }",
    "tree A(me: &M) { parallel(success = 1, on_conflict = wait) {
         #[claims(legs)] action(me.a()), uninterruptible { condition(me.b) } } }",
    "tree A(me: &M) { all((a, _) in me.all()) { any(b in a) { invert { condition(b) } } } }",
    "tree A(me: &M) { for i: u8 in 0..3 { finally(|end| me.stop(end)) { retry(i) { action(i) } } } }",
    "tree A(me: &mut M) { subtree ai::B<u8>(me, speed: 1.0) { work(me) => action(me.go()) } }
     tree B() { fresh { repeat(2) { force_success { action(()) } } } }",
    "tree A(me: &M) { utility(margin = 0.1) { me.a => forever { action(()) }, 1.0 => slot s } }",
    "tree A(me: &M) { clock = me.now; control::<Plan>(plan(), me) {
         cooldown(2s, after = success) { until_success { condition(me.a) } } } }",
    "tree A(job: &mut J) { let n: u8 = await(job)?, let m: u8 = await(job, n), await(job, m?) }",
    "#[cfg(unix)] tree A() { action(()) } #[cfg(not(unix))] tree A() { wait_ticks(1) }",
    "tree r#A(r#in: &M, r#type: u8) { slot r#fn, subtree r#B(r#in, r#type: 1) }",
    "tree A(me: &M) { reactive_sequence { until_failure { action(me.a()) },
         reactive_selector { selector { force_failure { sequence { action(()) } } } } } }",
    "tree A(me: &mut M) { priority(resume) { guard(me.a) { try { task(Go) } on_end { action(me.b()?) } },
         try \"x\" { slot s } on_halt { wait_ticks(1) } } }",
    "tree A(me: &M) { random = me.id; clock = me.now; round_robin { once(remember) { wait(1s..2s) },
         random(no_repeat) { 1 => repeat(2..=me.n) { cooldown(1s, shared = me.heavy) { action(()) } } } } }",
    "tree A(me: &mut M) { error = me.fault; utility(fallback, margin = 0.1) {
         me.a => sequence(memory) { condition(me.b()? > 1), subtree B(me) { s(me, ref n: V) => action(n) } } } }",
    "tree A(me: &M) { error: E = super; let n: u8 = me.n, slot s(count: n) { wait_ticks(n) } }",
];

/// What a slip may bring in, beside the tokens of the trees.
const STRAYS: &str = "r#type self Self _ mut ref fn dyn impl as else return 'a 0 1e9 -1s 'c' b\"\" \
                      < > | & ! ? . : = # $ @ * ; , :: => -> () [] {}";

pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }
}

pub fn lex(source: &str) -> Vec<TokenTree> {
    source.parse::<TokenStream>().unwrap().into_iter().collect()
}

fn inside(group: &Group) -> Vec<TokenTree> {
    group.stream().into_iter().collect()
}

/// At any depth.
fn all_tokens(tokens: &[TokenTree]) -> Vec<TokenTree> {
    let with_inner = |token: &TokenTree| match token {
        TokenTree::Group(group) => [vec![token.clone()], all_tokens(&inside(group))].concat(),
        _ => vec![token.clone()],
    };
    tokens.iter().flat_map(with_inner).collect()
}

/// Changes the token with this index among [`all_tokens`].
fn mutate(tokens: &mut Vec<TokenTree>, mut index: usize, stray: TokenTree, random: &mut Random) {
    let mut at = 0;
    while index > 0 {
        let size = all_tokens(&tokens[at..=at]).len();
        if let (TokenTree::Group(group), true) = (&tokens[at], index < size) {
            let mut inner = inside(group);
            mutate(&mut inner, index - 1, stray, random);
            tokens[at] = Group::new(group.delimiter(), inner.into_iter().collect()).into();
            return;
        }
        (at, index) = (at + 1, index - size);
    }
    let delimiters =
        [Delimiter::Parenthesis, Delimiter::Brace, Delimiter::Bracket, Delimiter::None];
    match (random.below(7), tokens[at].clone()) {
        (0, _) => drop(tokens.remove(at)),
        (1, _) => tokens.truncate(at),
        (2, _) => tokens.insert(at, stray),
        (3, token) => tokens.insert(at, token),
        (4, TokenTree::Group(group)) => drop(tokens.splice(at..=at, inside(&group))),
        (5, token) => tokens[at] = Group::new(delimiters[random.below(4)], token.into()).into(),
        _ => tokens[at] = stray,
    }
}

pub fn mutant(seed: u64, strays: &[TokenTree]) -> TokenStream {
    let mut random = Random::new(seed);
    let mut tokens = lex(TREES[random.below(TREES.len())]);
    for _ in 0..=random.below(3) {
        let (count, stray) =
            (all_tokens(&tokens).len(), strays[random.below(strays.len())].clone());
        if count > 0 {
            mutate(&mut tokens, random.below(count), stray, &mut random);
        }
    }
    tokens.into_iter().collect()
}

/// What [`mutant`] draws from.
pub fn strays() -> Vec<TokenTree> {
    [all_tokens(&lex(&TREES.concat())), lex(&format!("{STRAYS} ").repeat(12))].concat()
}

/// How many cases a test tries.
pub fn count() -> u64 {
    std::env::var("MUTATIONS").map_or(1_000, |count| count.parse().unwrap())
}
