//! The entries of a save's list, and how each is put, taken and shifted in time.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use crate::generate::at;
use crate::generate::memory::blackboard_beside;
use crate::generate::storage::{Holds, Stored};

pub enum Item {
    /// The index of a running node.
    Node(i32),
    Field(Stored),
}

/// The statements that put, take and shift some items, whose values are in their variables.
#[derive(Default)]
pub struct Statements {
    pub put: TokenStream,
    pub take: TokenStream,
    pub shift: TokenStream,
}

impl Item {
    fn statements(&self) -> [TokenStream; 3] {
        let Stored { name, holds } = match self {
            Self::Node(node) => {
                return [quote!(__sink.node(#node)?;), quote!(__source.expect(#node)?;), quote!()];
            }
            Self::Field(field) => field,
        };
        match holds {
            Holds::Ours(_) | Holds::Timer(_) | Holds::Turn | Holds::Protection | Holds::Body => [
                quote!(__save::Part::put(#name, __sink)?;),
                quote!(let #name = __save::Part::take(__source)?;),
                quote!(__save::Part::shift(#name, __shift);),
            ],
            Holds::Sides { node, .. } => [
                quote!(__save::Listed::put(#name, __sink)?;),
                quote!(let #name = __save::take_sides((#node, __bt::PhantomData::<Self>), __source)?;),
                quote!(__save::Listed::shift(#name, __shift);),
            ],
            Holds::Users(ty) => {
                let [put, take] = value_functions(ty);
                [quote!(#put(#name, __sink)?;), quote!(let #name = #take(__source)?;), quote!()]
            }
            Holds::LastSeen(ty) => {
                let [put, take] = value_functions(ty);
                let take = quote!(let #name = __save::take_last(#take, __source)?;);
                [quote!(__save::put_last(#name, #put, __sink)?;), take, quote!()]
            }
            Holds::Literal(span) => [
                quote!(__save::Part::put(&#span, __sink)?;),
                quote!(<__bt::Span as __save::Part>::take(__source)?;),
                quote!(),
            ],
            Holds::Arguments(callee) => [
                quote!(<#callee as __save::Saved>::put_arguments(#name, __sink)?;),
                quote!(let #name = <#callee as __save::Saved>::take_arguments(__source)?;),
                quote!(),
            ],
            Holds::Subtree { callee, bodies } => [
                quote!(<#callee as __save::Saved>::put_run::<#bodies, _>(#name, __sink)?;),
                quote!(let #name = <#callee as __save::Saved>::take_run::<#bodies, _>(__source)?;),
                quote!(<#callee as __save::Saved>::shift_run::<#bodies>(#name, __shift);),
            ],
            Holds::Memory(callee) => {
                let blackboard = blackboard_beside(name);
                [
                    quote!(__save::put_memory::<#callee, _>(#blackboard, #name, __sink)?;),
                    quote!(let (#blackboard, #name) = __save::take_memory::<#callee, _>(__source)?;),
                    quote!(__save::shift_memory::<#callee>(#blackboard, #name, __shift);),
                ]
            }
        }
    }
}

impl Statements {
    pub fn of(items: impl IntoIterator<Item = Item>) -> Self {
        let mut all = Self::default();
        for [put, take, shift] in items.into_iter().map(|item| item.statements()) {
            all.put.extend(put);
            all.take.extend(take);
            all.shift.extend(shift);
        }
        all
    }
}

/// The paths of the functions that put and take a value of the user's. rustc blames them on the type.
pub fn value_functions(ty: &TokenStream) -> [TokenStream; 2] {
    const BORROWED: &str = "this tree has `#[save]`, but a reference cannot be read back from a save; \
                            store an owned type, such as an enum or a `String`";
    let parsed = ty.to_string().contains('&').then(|| syn::parse2(ty.clone()).ok()).flatten();
    if let Some(reference) = parsed.as_ref().and_then(super::borrowed::within) {
        let error = syn::Error::new_spanned(reference, BORROWED).into_compile_error();
        return [quote!((#error)), quote!((#error))];
    }
    let value = quote_spanned!(at(ty.span())=> <#ty as __save::Value>);
    [quote_spanned!(at(ty.span())=> #value::put), quote_spanned!(at(ty.span())=> #value::take)]
}
