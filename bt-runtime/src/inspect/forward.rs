//! Observers that pass everything on to others.
//!
//! Only this crate can implement `Observer` for these types, so no program has an impl that
//! conflicts. That does not hold for `&mut O` or `Box<O>`, which must therefore have none here.

use core::fmt;

use super::{Conflict, Node, Observer};
use crate::Status;

macro_rules! forward {
    ($($hook:ident($($name:ident: $type:ty),*);)*) => {
        /// Tells the first observer of each event, and then the second. Nest pairs for more.
        impl<A: Observer, B: Observer> Observer for (A, B) {
            $(
                #[inline]
                fn $hook(&mut self, $($name: $type),*) {
                    self.0.$hook($($name),*);
                    self.1.$hook($($name),*);
                }
            )*
        }

        /// Lets a pair borrow an observer.
        impl Observer for &mut (dyn Observer + '_) {
            $(
                #[inline]
                fn $hook(&mut self, $($name: $type),*) {
                    (**self).$hook($($name),*);
                }
            )*
        }

        #[cfg(test)]
        const FORWARDED: &[&str] = &[$(stringify!($hook)),*];
    };
}

forward! {
    on_start(node: Node);
    on_result(node: Node, status: Status);
    on_halt(node: Node, cause: Option<Node>);
    on_log(node: Node, text: fmt::Arguments<'_>);
    on_error(node: Node, error: Option<&dyn fmt::Debug>);
    on_conflict(conflict: Conflict);
    on_branch_pause(node: Node);
    on_branch_resume(node: Node);
    __wait_for_outro(node: Node, cause: Option<Node>);
    __visit(node: Node);
    __unwind();
}

#[cfg(test)]
mod tests {
    use super::FORWARDED;

    /// Every hook has a default, so rustc would not notice one that is left out.
    #[test]
    fn every_hook_is_forwarded() {
        let source = include_str!("observer.rs").lines();
        let body = source.skip_while(|line| !line.starts_with("pub trait Observer "));
        let hooks = body
            .take_while(|line| *line != "}")
            .filter_map(|line| line.trim_start().strip_prefix("fn ")?.split(['(', '<']).next());
        assert!(hooks.eq(FORWARDED.iter().copied()), "list `Observer`'s hooks in `forward!`");
    }
}
