//! Counts and durations.

use proc_macro2::TokenTree;
use syn::Lit;

use crate::code::Code;
use crate::code::scan::{is_prefix_keyword, is_punct, is_word, pieces, starts_with};
use crate::report::{Result, fail};
use crate::syntax::Amount;

const UNITS: [(&str, u128); 5] =
    [("us", 1), ("ms", 1_000), ("s", 1_000_000), ("min", 60_000_000), ("h", 3_600_000_000)];

/// The digits and suffix of a number that stands alone.
fn number(code: &Code) -> Option<(String, String)> {
    let tokens = code.unwrapped();
    let (sign, literal) = match tokens.as_slice() {
        [TokenTree::Literal(literal)] => ("", literal),
        [minus, TokenTree::Literal(literal)] if is_punct(minus, '-') => ("-", literal),
        _ => return None,
    };
    match Lit::new(literal.clone()) {
        Lit::Int(int) => Some((format!("{sign}{}", int.base10_digits()), int.suffix().to_owned())),
        Lit::Float(float) => {
            Some((format!("{sign}{}", float.base10_digits()), float.suffix().to_owned()))
        }
        _ => None,
    }
}

pub fn whole_number(code: &Code) -> Option<u64> {
    let (digits, suffix) = number(code)?;
    digits.parse().ok().filter(|_| ["", "u8", "u16", "u32", "usize"].contains(&suffix.as_str()))
}

pub fn count(code: Code) -> Result<Amount> {
    maybe_range(code, one_count)
}

pub fn duration(code: Code) -> Result<Amount> {
    maybe_range(code, one_duration)
}

fn maybe_range(code: Code, one: fn(Code) -> Result<Amount>) -> Result<Amount> {
    let tokens = code.unwrapped();
    // A range after one of these belongs to that statement, as in `match 0..3 { … }`.
    let opens = |it: &TokenTree| is_prefix_keyword(it) || is_word(it, "for") || is_punct(it, '|');
    let mut starts = pieces(&tokens).map(|it| it.start).take_while(|&at| !opens(&tokens[at]));
    let dots = starts.find(|&at| starts_with(&tokens[at..], ".."));
    let Some(dots) = dots.filter(|_| !tokens.iter().any(|it| is_punct(it, ';'))) else {
        return one(code);
    };
    let includes_end = starts_with(&tokens[dots..], "..=");
    let (start, end) = (&tokens[..dots], &tokens[dots + 2 + usize::from(includes_end)..]);
    let Some((start, end)) = Code::new(start).zip(Code::new(end)) else {
        return fail(
            tokens[dots].span(),
            "a value is drawn from this range, so it needs both ends",
        );
    };
    match [one(start)?, one(end)?] {
        [Amount::Fixed(start), Amount::Fixed(end)]
            if start > end || (start == end && !includes_end) =>
        {
            fail(code.span, "this range is empty, so nothing can be drawn from it")
        }
        ends => Ok(Amount::Range { ends: Box::new(ends), includes_end }),
    }
}

fn one_count(code: Code) -> Result<Amount> {
    if number(&code).is_none() {
        return Ok(Amount::Computed(code));
    }
    match whole_number(&code) {
        None if has_unit(&code) => {
            fail(code.span, "this is a count, not a duration; time is for `wait` and `timeout`")
        }
        Some(count) if count <= u32::MAX.into() => Ok(Amount::Fixed(count)),
        _ => fail(code.span, "a count is a whole number from 0 to `u32::MAX`"),
    }
}

fn one_duration(code: Code) -> Result<Amount> {
    let Some((digits, suffix)) = number(&code) else { return computed_duration(code) };
    let Some((_, unit)) = UNITS.iter().find(|(name, _)| *name == suffix) else {
        let message = match suffix.as_str() {
            "" => format!("a duration needs its unit: `{digits}ms` or `{digits}s`"),
            _ => format!("there is no unit `{suffix}`; write `us`, `ms`, `s`, `min` or `h`"),
        };
        return fail(code.span, message);
    };
    micros(&digits, *unit).map(Amount::Fixed).or_else(|problem| fail(code.span, problem))
}

fn is_unit(word: &str) -> bool {
    UNITS.iter().any(|(unit, _)| *unit == word)
}

fn has_unit(code: &Code) -> bool {
    number(code).is_some_and(|(_, suffix)| is_unit(&suffix))
}

fn computed_duration(code: Code) -> Result<Amount> {
    match code.unwrapped().as_slice() {
        [TokenTree::Literal(digits), TokenTree::Ident(unit)] if is_unit(&unit.to_string()) => {
            return fail(unit.span(), format!("a duration has no space in it: `{digits}{unit}`"));
        }
        [TokenTree::Literal(_)] => {
            return fail(code.span, "a duration is written without quotes: `250ms`, `1.5s`");
        }
        _ => {}
    }
    // rustc would only say that `s` is an invalid suffix. A macro may give it a meaning.
    let mut pending = if code.calls_macro() { Vec::new() } else { code.tokens.clone() };
    pending.reverse();
    while let Some(token) = pending.pop() {
        if let TokenTree::Group(group) = &token {
            pending.extend(group.stream().into_iter().collect::<Vec<_>>().into_iter().rev());
        } else if Code::new(std::slice::from_ref(&token)).as_ref().is_some_and(has_unit) {
            let message = format!(
                "`{token}` must stand alone; in an expression write a `Duration` or a `Micros`"
            );
            return fail(token.span(), message);
        }
    }
    Ok(Amount::Computed(code))
}

/// Exact, where floating point would make `0.1s` a microsecond short.
fn micros(digits: &str, unit: u128) -> std::result::Result<u64, &'static str> {
    const TOO_LONG: &str = "this duration does not fit in 64 bits of microseconds";
    const TOO_FINE: &str = "a duration is a whole number of microseconds";
    if !digits.chars().all(|symbol| symbol.is_ascii_digit() || symbol == '.') {
        return Err("a duration is written in plain digits, and is not negative: `1.5s`");
    }
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > 12 {
        return Err(TOO_FINE);
    }
    let scale = 10_u128.pow(fraction.len() as u32);
    let scaled = format!("{whole}{fraction}").parse::<u128>().ok();
    let scaled = scaled.and_then(|scaled| scaled.checked_mul(unit)).ok_or(TOO_LONG)?;
    if scaled % scale != 0 {
        return Err(TOO_FINE);
    }
    u64::try_from(scaled / scale).map_err(|_| TOO_LONG)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Option<u64> {
        let tokens: Vec<_> =
            text.parse::<proc_macro2::TokenStream>().unwrap().into_iter().collect();
        match duration(Code::new(&tokens).unwrap()) {
            Ok(Amount::Fixed(micros)) => Some(micros),
            _ => None,
        }
    }

    #[test]
    fn durations_are_exact() {
        let texts = ["40us", "250ms", "1.5s", "0.1s", "2min", "0.5h", "1_000ms", "0.0010ms"];
        let micros = [40, 250_000, 1_500_000, 100_000, 120_000_000, 1_800_000_000, 1_000_000, 1];
        assert_eq!(texts.map(read), micros.map(Some));
    }

    #[test]
    fn what_cannot_be_exact_is_refused() {
        for text in ["5", "5d", "-1s", "0.5us", "1e3s", "99999999999999999999s"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
