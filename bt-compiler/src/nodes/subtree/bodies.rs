//! The closure through which a subtree runs the bodies of its slots.

use super::super::prelude::*;
use super::Call;

impl Call {
    /// One closure for all slots, since they may capture the same things.
    pub(super) fn bodies<'a>(
        &self,
        generator: &Generator<'a>,
        bodies: &'a Region<'a>,
        scope: &Scope,
        requests: &Requests,
    ) -> TokenStream {
        let node = bodies.body.node;
        let parameters = (0..self.lent.len()).map(|index| lent_parameter(node, index));
        let (chosen, handed) = (generator.chosen_arms(bodies), handed_parameter(node));
        // With its arms in closures of their own, each place in the subtree can inline the one that it
        // asks for. That costs compile time, so it is done only for the code of an ordinary tick.
        let is_split = matches!(requests.ways.first(), Some(Request::Tick(None)));
        let inline = is_split.then(|| quote!(#[inline(always)]));
        let arm = |code: TokenStream| match is_split {
            true => quote!(__bt::evaluate(|| { #code }),),
            false => quote!({ #code }),
        };
        let ticks = requests.ways.iter().map(|request| {
            let (pattern, mode) = match request {
                Request::Tick(needed) => {
                    let needed = needed.iter();
                    (quote!(Tick(__slot, __mode) #(if const { #needed })*), Mode::Ticking)
                }
                Request::Enter => (quote!(Tick(__slot, _)), Mode::Entering),
                Request::Probe(needed) => {
                    (quote!(Probe(__slot, __mode) if const { #needed }), Mode::Probing)
                }
            };
            let slots = (0..).map(id).take(chosen.len());
            let tick = generator.tick_arms(bodies, scope, mode, requests.bodies);
            let first = quote!(match __slot { #(#slots => #chosen,)* _ => __bt::State::idle() });
            let arm = arm(quote!(if !__bt::State::is_running(__st) { *__st = #first; } #tick));
            quote!(__bt::SlotCall::#pattern => #arm)
        });
        let halt = generator.halt_steps(bodies, &bodies.body, scope, node.id);
        let state = generator.state_type(bodies);
        let sweep = arm(quote!(#halt __bt::Status::Failure));
        quote!(#inline |(__request, #handed), __st: &mut #state, __watch, #(#parameters),*| {
            let __their_site = __bt::Watch::site(__watch);
            __watch.go_to(__site);
            let __status = match __request {
                #(#ticks)*
                __bt::SlotCall::Sweep(__sweep) => #sweep
                _ => __bt::Status::Failure,
            };
            __watch.go_to(__their_site);
            __status
        })
    }
}

pub struct Requests {
    pub ways: Vec<Request>,
    /// Which bodies those may be for.
    pub bodies: fn(&Node) -> bool,
}

/// A way in which a subtree may ask for a slot's body to be run. If it has a constant, its code is
/// compiled only where that holds.
pub enum Request {
    Tick(Option<TokenStream>),
    /// As `Tick`, where the body is known to be idle.
    Enter,
    Probe(TokenStream),
}
