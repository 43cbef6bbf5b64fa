//! Prints expressions, in which `w` is the context.

use crate::expr::{
    Attempt, Binding, Cue, Effect, Event, Fetch, Input, Lent, Number, Range, Shared, Span, Suffix,
    Test, TimeType,
};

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
        Input::Fault => "fault_id(&bb.fault)".into(),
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
    let check = call(if test.fallible { "try_check" } else { "check" }, &test.cue);
    let Some(attempt) = &test.attempt else { return check };
    let mark = if test.fallible { "?" } else { "" };
    format!("{} > {} && {check}{mark}", fetched(&attempt.cue, attempt.fetch), Attempt::THRESHOLD)
}

pub(super) fn fetched(script: &Cue, fetch: Fetch) -> String {
    match fetch {
        Fetch::Plain => call("number", script),
        Fetch::Option => call("maybe_number", script) + "?",
        Fetch::Result => call("try_number", script) + "?",
    }
}

/// Statements that make the attempt, if there is one, and then go on with `rest`.
pub(super) fn after(attempt: Option<&Attempt>, rest: String) -> String {
    match attempt {
        Some(attempt) => format!("{}; {rest}", fetched(&attempt.cue, attempt.fetch)),
        None => rest,
    }
}

fn range<T>(range: &Range<T>, end: fn(&T) -> String) -> String {
    let dots = if range.is_inclusive { "..=" } else { ".." };
    format!("{}{dots}{}", end(&range.start), end(&range.end))
}

pub(super) fn shared_place(shared: Shared) -> String {
    match shared {
        Shared::Context(index) => format!("w.cooldowns[{index}]"),
        Shared::Board => "bb.rest".into(),
    }
}

pub(super) fn number(number: &Number) -> String {
    match number {
        Number::Literal(value) => value.to_string(),
        Number::Scripted(script) => call("number", script),
        Number::Range(ends) => range(ends, self::number),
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
        Span::Range(ref ends) => range(ends, self::span),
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
        Effect::TakeFault => {
            format!("{}; bb.count = fault_id(&bb.fault.take());", call("act_unit", script))
        }
    }
}

pub(super) fn lent_arguments(lent: Lent) -> &'static str {
    match lent {
        Lent::Nothing => "",
        Lent::Context => ", w",
        Lent::ContextAndBoard => ", w, &mut bb.count",
    }
}
