//! Counts the operations that have a name, a type or an attribute, on both sides of a pass.

use std::borrow::Cow;

use foldhash::{HashMap, HashSet};

use super::Step;
use crate::Span;
use crate::diff::tokens::{Token, words};
use crate::diff::{Entry, Tables, View};

/// Builtin types that share their word with a dialect. The word alone means the dialect, and `tensor<` the type.
const TYPES_LIKE_DIALECTS: [&[u8]; 4] = [b"complex", b"memref", b"tensor", b"vector"];

/// An alias is not written out past this many tokens, since that may take exponential time.
const MOST_TOKENS_OF_ALIAS: usize = 4096;

/// [`Step::terms`] takes no longer text, and no more tokens from one operation. Those are weights.
const LONGEST_TERM: usize = 200;
const MOST_TERMS: usize = 4096;

impl Step {
    /// How many operations `text` names or is part of, before the pass and after it, where each is known.
    ///
    /// - `arith.addi` names that operation, and `@main` the one that defines that symbol. Other words name those
    ///   with these whole words in their name or symbol, as `arith` and `dispatch_0` do.
    /// - A type, a key or a value is found as whole tokens, as `f64`, `unroll = 2` and `tensor<4xf32>` are. It may
    ///   stand in an alias that the operation uses. A string needs no quotes.
    /// - An alias such as `#mma` is also found where a dump without aliases writes it out.
    pub fn count(&self, text: &str) -> [Option<usize>; 2] {
        let count = |side: usize| Some(self.count_in(self.states[side].as_ref()?, text));
        // Two printings of the same IR may differ in their aliases.
        if self.changed == Some(false) { [count(1); 2] } else { [count(0), count(1)] }
    }

    /// Every name, token, `key = value` and whole `type<...>` for which [`count`](Self::count) differs across the pass, with both counts,
    /// in order. It lets a web page search without the log.
    #[doc(hidden)]
    pub fn terms(&self) -> Vec<(String, [usize; 2])> {
        let (Some(true), [Some(before), Some(after)]) = (self.changed, &self.states) else { return Vec::new() };
        let mut counts: HashMap<Cow<[u8]>, [usize; 2]> = HashMap::default();
        for (side, view) in [before, after].into_iter().enumerate() {
            for entry in view.entries() {
                terms_of(entry).into_iter().for_each(|term| counts.entry(term).or_default()[side] += 1);
            }
        }
        let has_inline_part = before.tables().chain(after.tables()).any(|tables| tables.aliases.is_empty());
        let terms = counts.into_iter().map(|(term, counts)| {
            let text = String::from_utf8_lossy(&term).into_owned();
            let may_be_inline = has_inline_part && self.definition(before, &term).is_some();
            let counts = if may_be_inline { [before, after].map(|view| self.count_in(view, &text)) } else { counts };
            (text, counts)
        });
        let mut terms: Vec<_> = terms.filter(|(_, [before, after])| before != after).collect();
        terms.sort_unstable();
        terms
    }

    /// The alias of this name in `view`, or else on the other side of the pass.
    fn definition<'s>(&'s self, view: &'s View, name: &[u8]) -> Option<(&'s Tables, usize)> {
        let mut all = view.tables().chain(self.states.iter().flatten().flat_map(View::tables));
        all.find_map(|tables| Some((tables, tables.alias_named(name)?)))
    }

    fn count_in(&self, view: &View, text: &str) -> usize {
        let spelled = Vec::from_iter(words(text.as_bytes()).filter(|_| !text.starts_with('@')));
        let value = self.definition(view, text.as_bytes()).map(|(tables, alias)| written_out(tables, alias));
        let matchers = view.tables().map(|tables| match &value {
            Some(value) if tables.aliases.is_empty() => Matcher::new(tables, value, None),
            _ => Matcher::new(tables, &spelled, Some(text.as_bytes())),
        });
        let matchers: Vec<_> = matchers.collect();
        let has_text =
            |entry: &Entry| matchers[entry.part].as_ref().is_some_and(|it| it.is_in(entry.statement().span.clone()));
        view.entries().filter(|entry| is_named(*entry, text) || has_text(entry)).count()
    }
}

fn is_named(entry: Entry, text: &str) -> bool {
    let (Some(name), symbol) = (entry.name(), entry.symbol()) else { return false };
    match text.strip_prefix('@') {
        Some(wanted) => symbol == Some(wanted.trim_matches('"')),
        None if text.trim_matches('.').contains('.') => name == text || symbol == Some(text),
        None => has_words(name, text) || symbol.is_some_and(|symbol| has_words(symbol, text)),
    }
}

fn has_words(name: &str, words: &str) -> bool {
    let splits_word =
        |at: usize| name[..at].ends_with(char::is_alphanumeric) && name[at..].starts_with(char::is_alphanumeric);
    name.match_indices(words).any(|(at, _)| !splits_word(at) && !splits_word(at + words.len()))
}

/// Looks for a row of tokens in the statements of one piece.
struct Matcher<'t> {
    tables: &'t Tables,
    row: &'t [&'t [u8]],
    /// The text as the user gave it, which may be the short spelling of one token.
    whole: Option<&'t [u8]>,
    /// Whether each alias leads to the row.
    aliases: Vec<bool>,
}

impl<'t> Matcher<'t> {
    /// `None` if the piece plainly lacks the row.
    fn new(tables: &'t Tables, row: &'t [&'t [u8]], whole: Option<&'t [u8]>) -> Option<Self> {
        memchr::memmem::find(&tables.text, row.iter().max_by_key(|word| word.len())?)?;
        if matches!(row, [word] if TYPES_LIKE_DIALECTS.contains(word)) {
            return None;
        }
        let mut matcher = Self { tables, row, whole, aliases: Vec::new() };
        for alias in &tables.aliases {
            matcher.aliases.push(matcher.is_in(alias.span.clone()));
        }
        Some(matcher)
    }

    fn is_in(&self, span: Span) -> bool {
        let mut last = std::collections::VecDeque::new();
        self.tables.tokens(span).any(|(span, token)| {
            let word = &self.tables.text[span];
            if last.len() == self.row.len() {
                last.pop_front();
            }
            last.push_back(word);
            matches!(token, Token::Alias(place) if self.aliases.get(place) == Some(&true))
                || last.iter().eq(self.row)
                || (self.whole.is_some() && short_spelling(word) == self.whole)
        })
    }
}

/// A string without its quotes, or a dialect's type or attribute without its sigil.
fn short_spelling(word: &[u8]) -> Option<&[u8]> {
    match word {
        [b'"', text @ .., b'"'] => Some(text),
        [b'#' | b'!', name @ ..] if name.contains(&b'.') => Some(name),
        _ => None,
    }
}

/// The tokens of an alias's value. A leading `#acme.layout` is left out, as an operation may leave it out.
fn written_out(tables: &Tables, alias: usize) -> Vec<&[u8]> {
    let value = |alias: usize| tables.tokens(tables.aliases[alias].span.clone()).skip(2);
    let (mut row, mut open) = (Vec::new(), vec![value(alias)]);
    for _ in 0..MOST_TOKENS_OF_ALIAS {
        match open.last_mut().and_then(Iterator::next) {
            Some((_, Token::Alias(inner))) => open.push(value(inner)),
            Some((_, Token::Prefix(_))) if row.is_empty() => {}
            Some((span, _)) => row.push(&tables.text[span]),
            None if open.pop().is_none() => break,
            None => {}
        }
    }
    row
}

/// The texts that find a statement.
fn terms_of(entry: Entry<'_>) -> HashSet<Cow<'_, [u8]>> {
    let mut terms = HashSet::default();
    for name in entry.name().into_iter().chain(entry.symbol()).filter(|name| name.len() <= LONGEST_TERM) {
        let marks = || name.match_indices(|c: char| !c.is_alphanumeric());
        for start in marks().map(|(at, mark)| at + mark.len()).chain([0]) {
            let phrases =
                marks().map(|(at, _)| at).chain([name.len()]).filter(|&end| end > start).map(|end| &name[start..end]);
            terms.extend(phrases.filter(|phrase| is_named(entry, phrase)).map(|phrase| phrase.as_bytes().into()));
        }
    }
    terms.extend(entry.symbol().map(|symbol| format!("@{symbol}").into_bytes().into()));
    let (mut spans, mut followed) = (vec![entry.statement().span.clone()], HashSet::default());
    while let Some(span) = spans.pop().filter(|_| followed.len() < MOST_TERMS) {
        let tokens = Vec::from_iter(entry.tables.tokens(span).take(MOST_TERMS));
        for (at, (span, token)) in tokens.iter().cloned().enumerate() {
            if let Token::Alias(place) = token {
                spans.extend(followed.insert(place).then(|| entry.tables.aliases[place].span.clone()));
            }
            let word = &entry.tables.text[span];
            let is_term = |word: &&[u8]| {
                let is_local = matches!(word, [b'%' | b'^' | b'@', ..]);
                word.len() <= LONGEST_TERM
                    && !is_local
                    && word.iter().any(u8::is_ascii_alphanumeric)
                    && !TYPES_LIKE_DIALECTS.contains(word)
            };
            let all = [word].into_iter().chain(short_spelling(word)).chain(phrase(&entry.tables.text, &tokens[at..]));
            terms.extend(all.filter(is_term).map(Cow::from));
        }
    }
    terms
}

/// The `key = value` or the `tensor<4xf32>` that these tokens start with.
fn phrase<'t>(text: &'t [u8], tokens: &[(Span, Token)]) -> Option<&'t [u8]> {
    let (start, mut depth) = (tokens[0].0.start, 0);
    let mut rest = tokens[1..].iter().map(|(span, _)| span).take_while(|span| span.end - start <= LONGEST_TERM);
    let last = match &text[tokens.get(1)?.0.clone()] {
        b"=" => rest.nth(1),
        b"<" => rest.find(|span| {
            depth += i32::from(text[span.start] == b'<')
                - i32::from(text[span.start] == b'>' && text[span.start - 1] != b'-');
            depth == 0
        }),
        _ => None,
    };
    let is_word = matches!(text[start], b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'"' | b'#' | b'!');
    Some(&text[start..last?.end]).filter(|phrase| is_word && !phrase.contains(&b'%'))
}
