//! The name of a FileCheck directive: its prefix, suffix, modifier and colon.

use super::script::keyword;
use crate::Span;
use crate::text::lines::{comment_start, trimmed};
use crate::words::{FILECHECK_SUFFIXES, LIT_KEYWORDS, is_among};

pub(crate) const DEFAULT_PREFIX: &str = "CHECK";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// With no suffix, or with `-COUNT-n`.
    Plain,
    Next,
    Same,
    Not,
    Dag,
    Label,
    Empty,
    /// `COM:` or `RUN:`, which hides the rest of its line.
    Comment,
    /// FileCheck takes it for a directive, and stops for this reason.
    Refused(&'static str),
}

impl Kind {
    /// Its name among [`FILECHECK_SUFFIXES`], if it has one.
    pub(crate) fn suffix(self) -> Option<&'static str> {
        FILECHECK_SUFFIXES.iter().copied().find(|suffix| Self::of_suffix(suffix) == self)
    }

    /// Whether it counts from where the directive before it matched.
    pub(crate) fn needs_match_before(self) -> bool {
        matches!(self, Self::Next | Self::Same | Self::Empty)
    }

    fn of_suffix(suffix: &str) -> Self {
        match suffix {
            "DAG" => Self::Dag,
            "EMPTY" => Self::Empty,
            "LABEL" => Self::Label,
            "NEXT" => Self::Next,
            "NOT" => Self::Not,
            "SAME" => Self::Same,
            _ => Self::Plain,
        }
    }
}

pub(crate) fn is_word_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}

/// From after the prefix: the kind, whether it is literal, and the text after the colon.
pub(crate) fn read_suffix(text: &[u8]) -> Option<(Kind, bool, &[u8])> {
    let refused = |reason, name: &'_ [u8]| {
        let len = name.iter().take_while(|&&byte| is_word_part(byte)).count();
        Some((
            Kind::Refused(reason),
            false,
            &text[text.len() - name.len() + len + usize::from(name.get(len) == Some(&b':'))..],
        ))
    };
    let [separator @ (b'-' | b'_'), suffix @ ..] = text else {
        return read_modifiers(text).map(|(is_literal, rest)| (Kind::Plain, is_literal, rest));
    };
    let (kind, rest) = if let Some(count) = suffix.strip_prefix(b"COUNT-") {
        let (digits, rest) = count.split_at(count.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let is_count = str::from_utf8(digits).is_ok_and(|digits| digits.parse::<i32>().is_ok_and(|count| count > 0));
        if !is_count || !matches!(rest, [b':' | b'{', ..]) {
            return refused("`-COUNT-` needs a number above 0, and then a colon", suffix);
        }
        (Kind::Plain, rest)
    } else if combines_not(suffix) {
        return refused("`-NOT` cannot be combined with another suffix", suffix);
    } else {
        FILECHECK_SUFFIXES
            .iter()
            .find_map(|name| Some((Kind::of_suffix(name), suffix.strip_prefix(name.as_bytes())?)))?
    };
    let (is_literal, rest) = read_modifiers(rest)?;
    let kind = if *separator == b'_' { Kind::Refused("a suffix follows `-`, not `_`") } else { kind };
    Some((kind, is_literal, rest))
}

fn combines_not(suffix: &[u8]) -> bool {
    let is_pair = |first: &str, second: &str| {
        [first, "-", second, ":"].iter().try_fold(suffix, |rest, part| rest.strip_prefix(part.as_bytes())).is_some()
    };
    ["DAG", "NEXT", "SAME", "EMPTY"].iter().any(|other| is_pair(other, "NOT") || is_pair("NOT", other))
}

/// `:`, or `{LITERAL}:` with any blanks in the braces.
fn read_modifiers(text: &[u8]) -> Option<(bool, &[u8])> {
    if let Some(rest) = text.strip_prefix(b":") {
        return Some((false, rest));
    }
    let mut rest = text.strip_prefix(b"{")?;
    loop {
        rest = rest.trim_ascii_start().strip_prefix(b"LITERAL")?.trim_ascii_start();
        match rest.strip_prefix(b",") {
            Some(more) => rest = more,
            None => return Some((true, rest.strip_prefix(b"}:")?)),
        }
    }
}

/// A first word in the shape of a directive, whatever its prefix.
pub(crate) struct Shape<'t> {
    pub(crate) prefix: &'t str,
    pub(crate) has_suffix: bool,
    pub(crate) has_colon: bool,
    /// With any modifier and colon.
    pub(crate) len: usize,
}

impl<'t> Shape<'t> {
    pub(crate) fn of(comment: &'t str) -> Option<Self> {
        let word = &comment[..comment.bytes().take_while(|&byte| is_word_part(byte)).count()];
        let rest = &comment[word.len()..];
        let rest = rest.strip_prefix("{LITERAL}").unwrap_or(rest);
        let (has_colon, prefix) = (rest.starts_with(':'), without_suffix(word));
        let has_suffix = prefix.len() < word.len();
        // A small letter may follow a digit, as in `TILE_8x8`.
        let is_capitals = prefix.starts_with(|c: char| c.is_ascii_uppercase())
            && prefix.as_bytes().windows(2).all(|pair| !pair[1].is_ascii_lowercase() || pair[0].is_ascii_digit());
        let is_shaped =
            if has_colon { has_suffix || is_capitals || word.starts_with("CHECK") } else { has_suffix && is_capitals };
        let len = comment.len() - rest.len() + usize::from(has_colon);
        (is_shaped && !prefix.is_empty() && !is_among(word.as_bytes(), LIT_KEYWORDS)).then_some(Self {
            prefix,
            has_suffix,
            has_colon,
            len,
        })
    }
}

pub(crate) fn without_suffix(word: &str) -> &str {
    let counted = word.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix("-COUNT-");
    let suffixed = word.rsplit_once('-').filter(|(_, last)| FILECHECK_SUFFIXES.contains(last));
    counted.or(suffixed.map(|(prefix, _)| prefix)).unwrap_or(word)
}

/// The words of the comment on a line, without the slashes and blanks around them.
pub(crate) fn comment(text: &[u8], line: Span) -> Option<Span> {
    let mut at = line.start + comment_start(&text[line.clone()])?;
    at += text[at..line.end].iter().take_while(|byte| b"/ \t".contains(byte)).count();
    Some(trimmed(text, at..line.end))
}

/// The pattern of the directive on a line, for those who do not know the prefixes. It runs to the
/// end of the line. After other words in a comment, only a suffix or `CHECK` makes a directive.
pub(crate) fn pattern_of(line: &[u8]) -> Option<&[u8]> {
    let words = comment(line, 0..line.len())?;
    let end = keyword(line, words.clone()).map_or(words.end, |(_, rest)| rest.start);
    let valid = line[words.start..end].utf8_chunks().next()?.valid();
    let mut starts = (0..valid.len())
        .filter(|&at| valid.is_char_boundary(at) && (at == 0 || !is_word_part(valid.as_bytes()[at - 1])));
    starts.find_map(|at| {
        let shape = Shape::of(&valid[at..]).filter(|shape| shape.has_colon)?;
        let is_directive = at == 0 || shape.has_suffix || shape.prefix.starts_with(DEFAULT_PREFIX);
        is_directive.then(|| &line[words.start + at + shape.len..])
    })
}
