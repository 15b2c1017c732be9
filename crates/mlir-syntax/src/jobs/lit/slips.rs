//! RUN lines that lit does not read as their author meant.

use super::prose::{Look, look};
use super::rule::Rule;
use crate::text::lines::{contains, line_end, next_line};
use crate::text::lit::directive::{comment, is_word_part};
use crate::text::lit::programs::is_filecheck;
use crate::text::lit::script::{RunLine, keyword};
use crate::text::quote::excerpt;
use crate::words::{DISABLING_WORDS, RUN_SWITCHES, is_among};
use crate::{Diagnostic, Span};

/// Whether a line can only go on with the one before: no command starts so.
fn goes_on(words: &[u8]) -> bool {
    matches!(
        words.trim_ascii_start(),
        [b'|', ..] | [b'&', b'&', ..] | [b'-', b'-', b'a'..=b'z', ..] | [b'-', b'a'..=b'z', ..]
    )
}

/// Joins the lines between which a `\` is missing, so that it is the only finding that they get.
pub(super) fn join_broken(text: &[u8], lines: Vec<RunLine>, faults: &mut Vec<Diagnostic>) -> Vec<RunLine> {
    let mut joined: Vec<RunLine> = Vec::new();
    for line in lines {
        let awaits = |last: &RunLine| last.text.bytes.ends_with(b"|") || last.text.bytes.ends_with(b"&&");
        let Some(last) = joined.last_mut().filter(|last| goes_on(&line.text.bytes) || awaits(last)) else {
            joined.push(line);
            continue;
        };
        let end = last.span.end;
        let (span, message) = match goes_on(&line.text.bytes) {
            true => (
                line.span.start..line_end(text, line.span.start).min(line.span.end),
                "lit takes this line for a new command, since the RUN line before it does not end in `\\`",
            ),
            false => (end - 1..end, "the command stops here, since this RUN line does not end in `\\`"),
        };
        faults.push(Rule::BrokenRunLine.finding(span, message).with_fix([(end..end, " \\".into())]));
        last.text.copy(&line.text, 0..line.text.bytes.len());
        (last.span.end, last.is_unfinished) = (line.span.end, line.is_unfinished);
    }
    joined
}

/// The `\` of a RUN line that no line continues, or after which a new command starts.
pub(super) fn stray_backslash(text: &[u8], line: &RunLine) -> Option<Diagnostic> {
    let end = if line.is_unfinished { line.span.end } else { swallowing_end(text, line)? };
    let found =
        Rule::BrokenRunLine.finding(end - 1..end, "this `\\` leads nowhere: no RUN line goes on with the command");
    let next = next_line(text, end);
    Some(match comment(text, next..line_end(text, next)).filter(|words| goes_on(&text[words.clone()])) {
        Some(words) => found.with_fix([(words.start..words.start, "RUN: ".into())]),
        None => found.with_suggestion([(text[..end - 1].trim_ascii_end().len()..end, String::new())]),
    })
}

/// The end of a line whose FileCheck call gets the next line's program for an argument.
fn swallowing_end(text: &[u8], line: &RunLine) -> Option<usize> {
    let commands = line.commands();
    let program = &commands.first()?.words.first()?.bytes;
    let calls = commands.iter().filter(|command| command.words.first().is_some_and(|first| is_filecheck(&first.bytes)));
    let again = calls.flat_map(|call| call.words.windows(2)).find(|pair| pair[1].bytes == *program)?;
    let (end, start) = (line_end(text, again[0].span()?.start), again[1].span()?.start);
    let end = text[..end].trim_ascii_end().len();
    (end < start && text[end - 1] == b'\\' && keyword(text, end..start).is_some()).then_some(end)
}

/// A comment, given as its words, that was meant as a RUN line. `prefixes` are those of the test's calls.
pub(super) fn ignored_run_line(text: &[u8], comment: Span, prefixes: &[&str]) -> Option<Diagnostic> {
    let words = &text[comment.clone()];
    let slip = |len: usize, message: &str, is_certain| {
        Some(Rule::IgnoredRunLine.misspelling(comment.start..comment.start + len, message, "RUN:", is_certain))
    };
    // A fix makes lit run the line, so it must not be advice such as `Run: acme-opt %s -debug to see why`.
    let (name, command) = words.split_at_checked("RUN:".len())?;
    let is_command = || {
        look(&String::from_utf8_lossy(command)) != Look::Sentence
            && (!name.iter().any(u8::is_ascii_lowercase) || contains(words, "FileCheck"))
    };
    if let [b'R', b'U', b'N', b' ' | b'\t' | b';', rest @ ..] = words
        && rest.split(u8::is_ascii_whitespace).any(|word| word == b"%s")
    {
        let len = words.len() - rest.trim_ascii_start().len();
        let len = if words[len] == b':' { len + 1 } else { 3 + usize::from(words[3] == b';') };
        return slip(len, "lit ignores this line, since no colon follows `RUN`", is_command());
    }
    let (word, rest) = words.split_at(words.iter().take_while(|&&byte| is_word_part(byte)).count());
    let message = format!("lit ignores `{}:`", excerpt(word));
    let is_directive = prefixes.iter().any(|prefix| prefix.starts_with("RUN") && word.starts_with(prefix.as_bytes()));
    match rest {
        [b':', ..] if is_misspelt_run(word) && contains(rest, "%s") => slip(word.len() + 1, &message, is_command()),
        [b':', ..]
            if has_suffix(word)
                && !is_directive
                && ["%s", "%t", "FileCheck"].iter().any(|sign| contains(rest, sign)) =>
        {
            slip(word.len() + 1, &message, false)
        }
        _ => None,
    }
}

/// In the wrong case, or with letters swapped or doubled. `XUN` and `UN` are how people switch a line off.
fn is_misspelt_run(word: &[u8]) -> bool {
    let mut letters = word.to_ascii_uppercase();
    letters.dedup();
    letters.sort_unstable();
    word.len() <= 4 && letters == b"NRU"
}

/// As `RUN-32` and `RUN2` do. `RUN-DISABLED` and `RUNx` are switched off on purpose.
fn has_suffix(word: &[u8]) -> bool {
    let is_switch = |part: &[u8]| {
        let part = part.to_ascii_uppercase();
        is_among(&part, DISABLING_WORDS) || is_among(&part, RUN_SWITCHES) || part.iter().all(|&byte| byte == b'X')
    };
    match word.strip_prefix(b"RUN") {
        Some([b'-' | b'_', suffix @ ..]) => !suffix.split(|byte| b"-_".contains(byte)).any(is_switch),
        suffix => suffix.is_some_and(|suffix| suffix.first().is_some_and(u8::is_ascii_digit)),
    }
}
