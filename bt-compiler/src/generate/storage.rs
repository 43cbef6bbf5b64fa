//! What a node stores. Each field states its role, from which follow its type, how it is saved,
//! whether its timers are shifted, and whether it can be dropped without a halt.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use super::halt::Halt;
use crate::syntax::NodeId;

pub struct Storage<'a> {
    /// Kept from its entry to its ending, in the order in which a save lists them.
    pub running: Vec<Stored>,
    pub lasting: Option<Lasting>,
    /// `None` if a halt only has to sweep its regions, and drop what it stores.
    pub halt: Option<&'a dyn Halt>,
}

#[derive(Clone)]
pub struct Stored {
    /// The variable that the field is bound to.
    pub name: Ident,
    pub holds: Holds,
}

/// What a node keeps from one run to the next.
pub struct Lasting {
    pub holds: Holds,
    pub first: TokenStream,
}

#[derive(Clone)]
pub enum Holds {
    /// A type of the runtime's, or the state of a region. It saves itself, and shifts its own timers.
    Ours(TokenStream),
    /// As `Ours`, for a deadline that stands still while its node is paused.
    Timer(TokenStream),
    /// As `Ours`, for the child of a `priority(resume)` that is not paused.
    Turn,
    /// The sides of this node, while it waits for an outro.
    Sides { ty: TokenStream, node: NodeId },
    /// A value of the user's, of this type.
    Users(TokenStream),
    /// As `Users`, once there has been one.
    LastSeen(TokenStream),
    /// This duration, which is written as a literal and takes no room. A save still lists it, so that
    /// it fits a tree in which the duration is computed.
    Literal(TokenStream),
    /// A result that is held back. While the node's child runs, it is protected.
    Protection,
    /// The value parameters of this subtree.
    Arguments(TokenStream),
    /// The run state of a subtree. `bodies` is the state of the bodies of its slots, and its room.
    Subtree { callee: TokenStream, bodies: TokenStream },
    /// The lasting state of this subtree. Its blackboard is kept, and saved, beside that.
    Memory(TokenStream),
    /// The state of the body that a caller gives for a slot.
    Body,
}

impl<'a> Storage<'a> {
    pub const NOTHING: Self = Self { running: Vec::new(), lasting: None, halt: None };

    pub fn running(fields: impl IntoIterator<Item = Stored>) -> Self {
        Self { running: fields.into_iter().collect(), ..Self::NOTHING }
    }

    pub fn lasting(self, holds: Holds, first: TokenStream) -> Self {
        Self { lasting: Some(Lasting { holds, first }), ..self }
    }

    pub fn halted_by(self, halt: &'a dyn Halt) -> Self {
        Self { halt: Some(halt), ..self }
    }

    /// Whether only an observer could tell if it were dropped without a halt.
    pub fn is_inert(&self) -> bool {
        self.halt.is_none() && self.running.iter().all(|field| field.holds.is_plain_data())
    }
}

impl Stored {
    pub fn new(name: &str, holds: Holds) -> Self {
        Self { name: Ident::new(name, Span::call_site()), holds }
    }

    pub fn deadline() -> Self {
        Self::new("__deadline", Holds::Timer(quote!(__bt::Deadline)))
    }

    pub fn countdown(ty: TokenStream) -> Self {
        Self::new("__count", Holds::Ours(quote!(__bt::Countdown<#ty>)))
    }
}

impl Holds {
    pub fn users(ty: &syn::Type) -> Self {
        Self::Users(quote!(#ty))
    }

    /// `None` if it takes no room.
    pub fn ty(&self) -> Option<TokenStream> {
        Some(match self {
            Self::Ours(ty) | Self::Timer(ty) | Self::Users(ty) | Self::Sides { ty, .. } => {
                ty.clone()
            }
            Self::Turn => quote!(__bt::Active),
            Self::LastSeen(ty) => quote!(__bt::Option<#ty>),
            Self::Literal(_) => return None,
            Self::Protection => quote!(__bt::Option<__bt::bool>),
            Self::Arguments(callee) => quote!(__bt::Arguments<#callee>),
            Self::Subtree { callee, bodies } => quote!(<#callee as __bt::Subtree>::Run<#bodies>),
            Self::Memory(callee) => quote!(<#callee as __bt::Subtree>::Lasting),
            Self::Body => quote!(__B),
        })
    }

    /// Whether dropping it runs none of the user's code.
    fn is_plain_data(&self) -> bool {
        match self {
            Self::Ours(_) | Self::Literal(_) | Self::Protection | Self::Timer(_) | Self::Turn => {
                true
            }
            Self::Users(_) | Self::LastSeen(_) | Self::Body | Self::Sides { .. } => false,
            Self::Arguments(_) | Self::Subtree { .. } | Self::Memory(_) => false,
        }
    }
}
