//! Names of the user's that generated code could mistake for its own.

macro_rules! types {
    ($($name:ident)*) => { $(#[doc = "Not ours."] #[derive(Debug)] pub struct $name;)* };
}

types! {
    Box Clone Copy Default Done Err FnMut Idle Link Micros None Observer Ok Option Result Running
    Sized Some State Status Step Success Task Tree
}

/// Gives every type these methods, in each way that could come before one of ours.
macro_rules! methods {
    ($($lent:ident)*; $($name:ident)*) => {
        /// Not ours.
        pub trait Taking: ::core::marker::Sized { $(#[doc = "Not ours."] fn $name(self) {})* }
        impl<T> Taking for T {}

        /// Not ours.
        pub trait Borrowing { $(#[doc = "Not ours."] fn $lent(&self) {})* $(#[doc = "Not ours."] fn $name(&self) {})* }
        impl<T> Borrowing for T {}
    };
}

methods! {
    as_str is_none is_over is_some;
    admit blame blocker blocks call catch_up conflict count cycle decides expect field frame get
    go_to halt info_unless interrupted keep mismatch misplaced narrow node note pass
    of_subtree once passed pick report result seed_once site slot start subtree take_pass tick
    ticked top turn unknown_slot unknown_value unread wait wind_down wrapping_add
}

/// Not Rust's.
pub mod core {}

/// Not the library.
pub mod bt_runtime {}

macro_rules! macros {
    ($($name:ident)*) => { $(macro_rules! $name { () => { 0 } })* const _: u8 = 0 $(+ $name!())*; };
}

macros! { column concat file format_args line matches module_path panic unreachable }

::engine::ai::behavior_tree! {
    /// Its parameters and values have the names of generated ones.
    #[derive(Debug)]
    #[save(durable)]
    pub tree Crowded(observer: &mut u32, watch: &u32, status: u32) {
        clock = ::engine::ai::Micros(0);
        random = 1;
        blackboard { blackboard: u32, ping: ::engine::ai::Event, r#type: u32 }

        let inner: u32 = status + *watch,
        log("{inner}"),
        force_success { fired(bb.ping) },
        race { wait_for(bb.ping), every(1s) { wait(1s) }, wait_ticks(1) },
        parallel(success = 1, on_conflict = fail) {
            #[claims(legs)]
            uninterruptible { repeat(1) { wait_ticks(1) } },
            #[claims(legs)]
            cooldown(1s) { timeout(1s) { wait_ticks(1) } },
        },
        control(::engine::First) { uninterruptible { wait_ticks(1) } },
        for index: u32 in [1] { random { index => action(*observer += inner) } },
        subtree ::engine::Twice(observer) { body(count) => action(*count += 1) },
        subtree Tick(observer, new: 10),
    }

    #[derive(Debug)]
    #[save(durable)]
    tree Tick(tick: &mut u32, new: u32) { action(*tick += new) }
}

::engine::counter! {
    /// Written by another macro.
    #[derive(Debug)]
    pub Counted(total: u32) "counts", *total += 5, 0ms
}
