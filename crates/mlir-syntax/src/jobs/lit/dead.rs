//! Finds comments that were meant as directives, and that no FileCheck call reads.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::checklist::CheckList;
use super::prose::{Look, look};
use super::rule::Rule;
use super::script::Script;
use super::spelling::{Repair, Slip, repair};
use crate::Diagnostic;
use crate::text::lines::{lines, next_line};
use crate::text::lit::directive::{DEFAULT_PREFIX, Kind, Shape, comment, without_suffix};
use crate::text::quote::excerpt;
use crate::words::{DISABLING_WORDS, EXAMPLE_LABELS, PROSE_LABELS, is_among};

/// Variables are followed for this many prefixes that no call names.
const MAX_STRAYS: usize = 16;

/// A comment on a line where no call sees a directive.
struct Unread<'t> {
    start: usize,
    text: &'t str,
    /// The lines before and after it both hold directives.
    is_amid_directives: bool,
    /// The line before it is a sentence that has not ended.
    goes_on_with_prose: bool,
}

fn unread<'t>(text: &'t [u8], lists: &[CheckList]) -> Vec<Unread<'t>> {
    let directives = lists.iter().flat_map(|list| &list.checks);
    let kinds: HashMap<usize, Kind> = directives.map(|(directive, _)| (directive.end, directive.kind)).collect();
    let (mut comments, mut follows_check, mut waiting) = (Vec::<Unread>::new(), false, false);
    for line in lines(text).filter(|line| !line.is_empty()) {
        let kind = kinds.get(&line.end);
        let is_check = kind.is_some_and(|&kind| kind != Kind::Comment);
        if let Some(last) = comments.last_mut().filter(|_| std::mem::take(&mut waiting)) {
            last.is_amid_directives = is_check;
        }
        if let Some(span) = comment(text, line.clone()).filter(|_| kind.is_none()) {
            let words = text[span.clone()].utf8_chunks().next().map_or("", |chunk| chunk.valid());
            if !words.starts_with("RUN:") && !words.starts_with("COM:") {
                let above = comments.last().filter(|last| next_line(text, last.start) == line.start);
                let goes_on_with_prose = above.is_some_and(|above| {
                    above.text.ends_with(|c: char| c.is_alphabetic() || c == ',') && look(above.text) == Look::Sentence
                });
                comments.push(Unread { start: span.start, text: words, is_amid_directives: false, goes_on_with_prose });
                waiting = follows_check;
            }
        }
        follows_check = is_check;
    }
    comments
}

/// The prefixes of directives that no call reads.
pub(super) fn stray_prefixes(text: &[u8], lists: &[CheckList]) -> Vec<String> {
    let named: HashSet<&str> = lists.iter().flat_map(|list| &list.call.prefixes).map(|prefix| &*prefix.name).collect();
    let comments = unread(text, lists);
    let shapes = comments.iter().filter_map(|comment| Shape::of(comment.text)).filter(|shape| shape.has_colon);
    let strays = shapes
        .map(|shape| shape.prefix)
        .filter(|prefix| !named.contains(prefix) && !is_among(prefix.as_bytes(), PROSE_LABELS));
    strays.collect::<BTreeSet<_>>().into_iter().take(MAX_STRAYS).map(String::from).collect()
}

pub(super) fn find(text: &[u8], script: &Script, lists: &[CheckList]) -> Vec<Diagnostic> {
    if !script.reads_itself {
        return Vec::new();
    }
    let mut comments = unread(text, lists);
    comments.retain(|comment| !script.ignored_lines.contains(&comment.start));
    let prefixes: BTreeSet<&str> =
        script.calls.iter().flat_map(|call| &call.prefixes).map(|prefix| &*prefix.name).collect();
    let mut judge = Judge { script, prefixes: prefixes.into_iter().collect(), strays: HashMap::new() };
    for comment in &comments {
        if let Some(shape) = Shape::of(comment.text) {
            let stray = judge.strays.entry(shape.prefix).or_default();
            stray.lines += 1;
            stray.is_surely_a_prefix |=
                shape.has_colon && (shape.has_suffix || look(&comment.text[shape.len..]) == Look::Pattern);
        }
    }
    comments.iter().filter_map(|comment| judge.judge(comment)).collect()
}

/// What the whole file says about a word that no call has as a prefix.
#[derive(Clone, Copy, Default)]
struct Stray {
    lines: usize,
    is_surely_a_prefix: bool,
}

struct Judge<'t> {
    script: &'t Script,
    prefixes: Vec<&'t str>,
    strays: HashMap<&'t str, Stray>,
}

impl Judge<'_> {
    fn judge(&self, comment: &Unread) -> Option<Diagnostic> {
        let shape = Shape::of(comment.text);
        if shape.as_ref().is_some_and(|shape| self.is_off_on_purpose(shape))
            || is_marked_as_disabled(comment.text, &self.prefixes)
        {
            return None;
        }
        let repair =
            repair(comment.text, &self.prefixes).filter(|repair| self.is_meant(comment, repair, shape.as_ref()));
        match (repair, shape) {
            (Some(repair), _) => Some(self.misspelt(comment, &repair)),
            (None, Some(shape)) => self.unused(comment, &shape),
            (None, None) => self.misspelt_after_prose(comment),
        }
    }

    /// Its RUN line is commented out, or several lines have the same mark in a live prefix, as in `C-HECK` and `XCHECK`.
    fn is_off_on_purpose(&self, shape: &Shape) -> bool {
        let is_marked = |prefix: &&str| {
            let is_mark = |(at, mark): (usize, char)| {
                (at == 0 || mark == '-')
                    && prefix.len() + 1 == shape.prefix.len()
                    && [&shape.prefix[..at], &shape.prefix[at + 1..]].concat() == *prefix
            };
            shape.prefix.char_indices().any(|(at, mark)| "-_Xx".contains(mark) && is_mark((at, mark)))
        };
        !self.prefixes.contains(&shape.prefix)
            && (self.script.disabled_prefixes.contains(shape.prefix)
                || (self.stray(shape).lines > 1 && self.prefixes.iter().any(is_marked)))
    }

    fn stray(&self, shape: &Shape) -> Stray {
        self.strays.get(shape.prefix).copied().unwrap_or_default()
    }

    /// The further a comment is from a directive, the more the rest of it must look like a pattern.
    fn is_meant(&self, comment: &Unread, repair: &Repair, shape: Option<&Shape>) -> bool {
        let (written, rest) = comment.text.split_at(repair.len);
        if written == repair.spelling {
            return false;
        }
        let name = repair.spelling.trim_end_matches(':');
        let has_suffix = without_suffix(name).len() < name.len() || name.ends_with('}');
        // A well-formed directive may belong to a hidden call, unless it garbles a suffix or `CHECK` itself.
        let may_be_live = |shape: &Shape| {
            shape.has_colon && !self.prefixes.contains(&shape.prefix) && !garbles_known_word(written, shape, repair)
        };
        if self.script.may_hide_calls && shape.is_some_and(may_be_live) {
            return false;
        }
        let is_a_word = !written.bytes().skip(1).any(|byte| byte.is_ascii_uppercase()) && name.len() > 1;
        let least = match repair.slip {
            _ if rest.trim().is_empty() => {
                return has_suffix && (repair.slip != Slip::Colon || name.ends_with("-EMPTY"));
            }
            _ if is_label(written.trim_end_matches(':')) => Look::Pattern,
            Slip::Colon if !has_suffix && comment.goes_on_with_prose => Look::Code,
            Slip::Colon if has_suffix || comment.is_amid_directives || written.len() > name.len() => Look::Words,
            Slip::Colon => Look::Unclear,
            _ if has_suffix => Look::Sentence,
            _ if is_a_word => Look::Code,
            Slip::TwoCharacters => Look::Unclear,
            _ if name.len() >= DEFAULT_PREFIX.len() - 1 || comment.is_amid_directives => Look::Sentence,
            _ => Look::Unclear,
        };
        look(rest) >= least
    }

    fn misspelt(&self, comment: &Unread, repair: &Repair) -> Diagnostic {
        let (span, written) = (comment.start..comment.start + repair.len, &comment.text[..repair.len]);
        let message = match repair.slip {
            Slip::Colon => format!("FileCheck ignores `{written}` without a colon"),
            _ => format!("FileCheck ignores `{written}`"),
        };
        // `CHECK-32` beside `CHECK-64`, or `ASYNC` beside `SYNC`, is more likely a prefix whose RUN line is gone.
        let differs_in_digits = repair.slip != Slip::Form
            && written.trim_matches(|c: char| !c.is_ascii_digit())
                != repair.spelling.trim_matches(|c: char| !c.is_ascii_digit());
        match Shape::of(comment.text).filter(|shape| shape.has_colon && !self.prefixes.contains(&shape.prefix)) {
            Some(shape) if repair.is_ambiguous || differs_in_digits => {
                Rule::UnusedDirective.finding(span, unused_message(shape.prefix))
            }
            _ if repair.is_ambiguous => Rule::MisspeltDirective.finding(span, message),
            shape => Rule::MisspeltDirective.misspelling(
                span,
                &message,
                &repair.spelling,
                self.is_certain(comment, repair, shape.as_ref()),
            ),
        }
    }

    /// Whether the comment can be neither prose nor a directive of another prefix, which is its `stray` shape.
    fn is_certain(&self, comment: &Unread, repair: &Repair, stray: Option<&Shape>) -> bool {
        let (written, rest) = comment.text.split_at(repair.len);
        let name = repair.spelling.trim_end_matches(':');
        match (repair.slip, stray) {
            (Slip::TwoCharacters, _) => false,
            (Slip::Form, _) => true,
            (_, Some(shape)) if garbles_known_word(written, shape, repair) => true,
            // `CHECK-BF16` may stand beside `CHECK-F16`, and `WARN` beside `WARP`.
            (_, Some(shape)) => {
                without_suffix(name) == DEFAULT_PREFIX && self.stray(shape).lines == 1 && look(rest) >= Look::Code
            }
            (_, None) => without_suffix(name) != name || comment.is_amid_directives || look(rest) >= Look::Code,
        }
    }

    fn unused(&self, comment: &Unread, shape: &Shape) -> Option<Diagnostic> {
        let (written, rest) = comment.text.split_at(shape.len);
        let is_remark = is_label(shape.prefix) && !shape.has_suffix && !self.stray(shape).is_surely_a_prefix;
        let extends =
            |prefix: &&str| shape.prefix.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(['-', '_']));
        let least = match () {
            () if is_remark
                || is_among(shape.prefix.as_bytes(), PROSE_LABELS)
                || (!shape.has_colon && self.prefixes.contains(&shape.prefix)) =>
            {
                return None;
            }
            () if !shape.has_colon => Look::Code,
            () if self.stray(shape).is_surely_a_prefix || shape.prefix.starts_with(DEFAULT_PREFIX) => Look::Sentence,
            () if self.prefixes.iter().any(extends) => Look::Unclear,
            () => Look::Code,
        };
        if self.script.may_hide_calls || look(rest) < least {
            return None;
        }
        let (written, inner) = (excerpt(written.as_bytes()), without_suffix(shape.prefix));
        let (rule, message) = if self.prefixes.contains(&shape.prefix) {
            let prefix = excerpt(shape.prefix.as_bytes());
            (
                Rule::UnusedDirective,
                format!("FileCheck ignores this line: no call with the prefix `{prefix}` reads this part of the file"),
            )
        } else if self.prefixes.contains(&inner) {
            (Rule::MisspeltDirective, format!("FileCheck ignores `{written}`: a directive has only one suffix"))
        } else if shape.prefix.strip_suffix("-COUNT").is_some_and(|prefix| self.prefixes.contains(&prefix)) {
            (Rule::MisspeltDirective, format!("FileCheck ignores `{written}`: it needs a number, as in `-COUNT-2:`"))
        } else {
            (Rule::UnusedDirective, unused_message(shape.prefix))
        };
        Some(rule.finding(comment.start..comment.start + shape.len, message))
    }

    /// FileCheck finds a directive after other words too, as in `// first lane CHECK-NXT: ...`.
    fn misspelt_after_prose(&self, comment: &Unread) -> Option<Diagnostic> {
        let start = comment.text[..comment.text.find(':')?].rfind([' ', '\t', '/'])? + 1;
        let rest = Unread {
            start: comment.start + start,
            text: &comment.text[start..],
            is_amid_directives: false,
            goes_on_with_prose: false,
        };
        if self.script.may_hide_calls || Shape::of(rest.text).is_some_and(|shape| self.is_off_on_purpose(&shape)) {
            return None;
        }
        let repair = repair(rest.text, &self.prefixes).filter(|repair| repair.slip <= Slip::OneCharacter)?;
        let is_capitals = rest.text[..repair.len].bytes().filter(u8::is_ascii_uppercase).count() > 1;
        (is_capitals && repair.len > DEFAULT_PREFIX.len() && look(&rest.text[repair.len..]) >= Look::Code)
            .then(|| self.misspelt(&rest, &repair))
    }
}

/// Whether the slip is in a suffix or in the word `CHECK`, so that no prefix can be meant by it.
fn garbles_known_word(written: &str, shape: &Shape, repair: &Repair) -> bool {
    let meant = Shape::of(&repair.spelling).is_some_and(|meant| meant.has_suffix) || repair.spelling.ends_with("}:");
    (meant && !shape.has_suffix) || (repair.spelling.starts_with(DEFAULT_PREFIX) && !written.contains(DEFAULT_PREFIX))
}

fn is_label(word: &str) -> bool {
    [PROSE_LABELS, EXAMPLE_LABELS].iter().any(|labels| is_among(word.as_bytes(), labels))
}

fn unused_message(prefix: &str) -> String {
    format!("FileCheck ignores this line: no RUN line uses the prefix `{}`", excerpt(prefix.as_bytes()))
}

/// As in `DISABLED-CHECK:`, `CHECK_TODO-NEXT:`, `CHECK (disabled):` and `XXXXX-LABEL:`.
fn is_marked_as_disabled(comment: &str, prefixes: &[&str]) -> bool {
    let mut words = comment.split_ascii_whitespace();
    let name = words.next().unwrap_or_default().split(':').next().unwrap_or_default();
    let remark = words.next().filter(|word| word.starts_with('(') && word.ends_with("):")).unwrap_or_default();
    let is_mark = |part: &str| {
        let part = part.to_ascii_uppercase();
        let beside_check = part.strip_prefix(DEFAULT_PREFIX).or(part.strip_suffix(DEFAULT_PREFIX)).unwrap_or(&part);
        let is_crossed_out = beside_check.len() > 2 && beside_check.bytes().all(|byte| byte == b'X');
        (is_crossed_out || is_among(beside_check.as_bytes(), DISABLING_WORDS))
            && !prefixes.iter().any(|prefix| prefix.contains(&part))
    };
    let is_negated = ["NOCHECK", "NO-CHECK", "NO_CHECK"].iter().any(|negated| name.starts_with(negated));
    is_negated || [name, remark].iter().flat_map(|word| word.split(|c: char| !c.is_ascii_alphabetic())).any(is_mark)
}
