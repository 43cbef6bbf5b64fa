//! Prints expressions, in which `w` is the context.

use crate::expr::{Binding, Cue, Effect, Event, Input, Lent, Number, Span, Suffix, Test, TimeType};

pub(super) fn cue(cue: &Cue) -> String {
    let shift = cue.shift.map_or(String::new(), |shift| format!(".shift({})", input(shift)));
    format!("cue({}, {:?}){shift}", cue.id, cue.script)
}

pub(super) fn call(method: &str, script: &Cue) -> String {
    format!("w.{method}({})", cue(script))
}

fn input(input: Input) -> String {
    match input {
        Input::Value(Binding { id, by_ref: false }) => format!("v{id}"),
        Input::Value(Binding { id, by_ref: true }) => format!("v{id}.get()"),
        Input::Board => "bb.count".into(),
        Input::Now => "millis(now)".into(),
        Input::Latest(source) => format!("latest(&{})", event(source)),
    }
}

pub(super) fn event(event: Event) -> &'static str {
    match event {
        Event::Board => "bb.ping",
        Event::Alarm => "w.alarm",
        Event::Signal => "w.signal",
    }
}

pub(super) fn declaration(Binding { id, by_ref }: Binding) -> String {
    if by_ref { format!("ref v{id}: Held") } else { format!("v{id}: u32") }
}

/// Turns a `u32` into the binding's type.
pub(super) fn stored(binding: Binding, value: String) -> String {
    if binding.by_ref { format!("Held::new({value}, w)") } else { value }
}

pub(super) fn items(item: Binding, script: &Cue) -> String {
    call(if item.by_ref { "held_items" } else { "items" }, script)
}

pub(super) fn test(test: &Test) -> String {
    call(if test.fallible { "try_check" } else { "check" }, &test.cue)
}

pub(super) fn number(number: &Number) -> String {
    match number {
        Number::Literal(value) => value.to_string(),
        Number::Scripted(script) => call("number", script),
    }
}

pub(super) fn span(span: &Span) -> String {
    match *span {
        Span::Literal { millis, suffix: Suffix::Micros } => format!("{}us", millis * 1000),
        Span::Literal { millis, suffix: Suffix::Millis } => format!("{millis}ms"),
        Span::Literal { millis, suffix: Suffix::Seconds } => format!("{}s", millis as f64 / 1e3),
        Span::Literal { millis, suffix: Suffix::Minutes } => format!("{}min", millis as f64 / 6e4),
        Span::Scripted(ref script, TimeType::Duration) => call("duration", script),
        Span::Scripted(ref script, TimeType::Micros) => call("micros", script),
    }
}

pub(super) fn action(script: &Cue, effect: Effect) -> String {
    let digit = call("act_digit", script);
    match effect {
        Effect::Status => call("act", script),
        Effect::FallibleStatus => call("try_act", script),
        Effect::Bool => call("act_bool", script),
        Effect::FallibleBool => call("try_act_bool", script),
        Effect::Return => format!("if {} {{ return true; }} false", call("act_bool", script)),
        Effect::Unit => call("act_unit", script),
        Effect::Store => format!("bb.count = {digit};"),
        Effect::FireBoard => format!("bb.ping.fire({digit});"),
        Effect::FireAlarm => format!("let digit = {digit}; w.alarm.fire(digit);"),
    }
}

pub(super) fn lent_arguments(lent: Lent) -> &'static str {
    match lent {
        Lent::Nothing => "",
        Lent::Context => ", w",
        Lent::ContextAndBoard => ", w, &mut bb.count",
    }
}
