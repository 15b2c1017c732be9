//! What a misspelt directive, variable or option was probably meant to be.

use std::cmp::Reverse;

use strsim::osa_distance;

use crate::text::lit::directive::is_word_part;
use crate::words::FILECHECK_SUFFIXES;

/// No name that is longer than this is compared.
const MAX_NAME: usize = 80;

/// Two slips are forgiven only in a name of this length.
const LONG_NAME: usize = 8;

const MODIFIER: &str = "{LITERAL}";

/// The one candidate that is closer to a name than all others, if it is close.
pub(super) fn nearest<'c>(written: &str, candidates: impl Iterator<Item = &'c str>) -> Option<&'c str> {
    let most = if written.len() < LONG_NAME { 1 } else { 2 };
    let alike = candidates.filter(|other| written.len() <= MAX_NAME && other.len().abs_diff(written.len()) <= most);
    let distance = |other: &str| if other.eq_ignore_ascii_case(written) { 0 } else { osa_distance(written, other) };
    let mut close: Vec<_> =
        alike.map(|other| (distance(other), other)).filter(|&(distance, _)| distance <= most).collect();
    close.sort_unstable();
    close.dedup();
    match close[..] {
        [(best, _), (second, _), ..] if best == second => None,
        _ => close.first().map(|&(_, name)| name),
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slip {
    /// Small letters, blanks, `_` for `-`, or a misplaced `{LITERAL}`.
    Form,
    OneCharacter,
    /// The name is right.
    Colon,
    TwoCharacters,
}

/// A directive that the start of a comment nearly is.
#[derive(Clone, Debug)]
pub(super) struct Repair {
    /// How many bytes of the comment it replaces.
    pub(super) len: usize,
    /// With its colon.
    pub(super) spelling: String,
    pub(super) slip: Slip,
    /// Another directive is as near.
    pub(super) is_ambiguous: bool,
}

/// Compares the start of a comment with every directive of these prefixes.
pub(super) fn repair(comment: &str, prefixes: &[&str]) -> Option<Repair> {
    let head = &comment[..(0..=comment.len().min(MAX_NAME)).rfind(|&at| comment.is_char_boundary(at))?];
    if head.contains(char::REPLACEMENT_CHARACTER) {
        return None;
    }
    // The slip may itself be a colon, so the second one may end the name too.
    let written: Vec<_> =
        head.match_indices(':').take(2).map(|(at, _)| (&head[..at], plain_form(&head[..at]))).collect();
    let mut repairs = Vec::new();
    for name in prefixes.iter().filter(|prefix| could_start(head, prefix)).flat_map(|prefix| names(prefix, head)) {
        let mut add = |len, slip, is_literal| {
            let spelling = format!("{name}{}:", if is_literal { MODIFIER } else { "" });
            repairs.push(Repair { len, spelling, slip, is_ambiguous: false });
        };
        for (written, (plain, is_literal)) in &written {
            if let Some((slip, is_literal)) = compare(written, plain, *is_literal, &name) {
                add(written.len() + 1, slip, is_literal);
            }
        }
        let (start, last) = name.split_at(name.len() - 1);
        if head.strip_prefix(start).and_then(|rest| rest.strip_prefix(':')).is_some_and(|rest| rest.starts_with(last)) {
            add(name.len() + 1, Slip::OneCharacter, false);
        }
        if let Some((len, is_literal)) = without_colon(head, &name) {
            add(len, Slip::Colon, is_literal);
        }
    }
    // A lost letter is likelier than a wrong one, so `-NXT` is `-NEXT` rather than `-NOT`.
    let rank = |repair: &Repair| {
        let foreign = head[..repair.len].chars().filter(|&letter| !repair.spelling.contains(letter)).count();
        (repair.slip, Reverse(repair.len), foreign)
    };
    let best = repairs.iter().min_by_key(|repair| rank(repair))?;
    let is_ambiguous = repairs.iter().any(|other| rank(other) == rank(best) && other.spelling != best.spelling);
    Some(Repair { is_ambiguous, ..best.clone() })
}

/// A quick test that spares most prose the comparisons: nearly all the letters of the prefix come early.
fn could_start(head: &str, prefix: &str) -> bool {
    let start = &head.as_bytes()[..head.len().min(prefix.len() + 2)];
    prefix.bytes().filter(|letter| !start.iter().any(|other| other.eq_ignore_ascii_case(letter))).count() <= 2
}

/// The prefix with each suffix. A count takes the number that is written, if there is one.
fn names(prefix: &str, head: &str) -> Vec<String> {
    // A slip may have moved the digits of the prefix a little.
    let rest = head.get(prefix.len() + 2..).unwrap_or_default();
    let count = rest.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.trim_start_matches('0').is_empty());
    let suffixes = FILECHECK_SUFFIXES.iter().map(|suffix| format!("{prefix}-{suffix}"));
    [prefix.into()].into_iter().chain(suffixes).chain(count.map(|count| format!("{prefix}-COUNT-{count}"))).collect()
}

/// A name in capitals, with `-` for `_`, without blanks and `LITERAL`; and whether it had that.
fn plain_form(name: &str) -> (String, bool) {
    let name = name.to_ascii_uppercase().replace('_', "-").replace([' ', '\t'], "");
    let plain = name.replace(MODIFIER, "").replace("-LITERAL", "");
    let is_literal = plain.len() < name.len();
    (plain, is_literal)
}

fn compare(written: &str, plain: &str, is_literal: bool, name: &str) -> Option<(Slip, bool)> {
    let is_within =
        |most: usize, one: &str, other: &str| one.len().abs_diff(other.len()) <= 2 && osa_distance(one, other) <= most;
    let plain_name = || name.to_ascii_uppercase().replace('_', "-");
    if plain.len() == name.len() && plain == plain_name() {
        Some((Slip::Form, is_literal))
    } else if is_within(1, written, name) {
        Some((Slip::OneCharacter, false))
    } else if written.len() > MODIFIER.len() - 1 && is_within(1, written, &format!("{name}{MODIFIER}")) {
        Some((Slip::OneCharacter, true))
    } else {
        let is_word = !written.contains([' ', '\t', ':']);
        (is_word && name.len() >= LONG_NAME && is_within(2, plain, &plain_name()))
            .then_some((Slip::TwoCharacters, is_literal))
    }
}

/// If the comment starts with this very name and no colon, how much of it a colon would replace.
fn without_colon(head: &str, name: &str) -> Option<(usize, bool)> {
    let after = head.strip_prefix(name)?;
    let (is_literal, after) = after.strip_prefix(MODIFIER).map_or((false, after), |after| (true, after));
    let stray = match after.as_bytes() {
        [b':', ..] => return None,
        [] | [b' ' | b'\t' | b'}' | b')' | b']', ..] => 0,
        [b';', ..] | [_] | [_, b' ' | b'\t', ..] => 1,
        // The pattern touches the name, as in `CHECK-NEXT%0` and `CHECK-LABELfunc.func`.
        [next, ..] if !is_word_part(*next) || next.is_ascii_lowercase() => 0,
        _ => return None,
    };
    Some((head.len() - after.len() + stray, is_literal))
}
