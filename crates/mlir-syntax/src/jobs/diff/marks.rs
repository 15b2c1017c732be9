//! From statements to their lines, with the tokens that differ marked.

use super::Change;
use super::key::{hash, mix};
use super::pairing::Pairing;
use super::subsequence::{common, gaps};
use super::tables::{Definition, Tables};
use super::tokens::{ERASED, Spacing, Token};
use super::view::Listing;
use crate::Span;
use crate::text::lines::lines;

/// The rest of a longer statement is taken as one token.
const MOST_TOKENS: usize = 50_000;

/// A longer mark, as on a string of weights, is narrowed to the bytes that differ.
const LONGEST_MARK: usize = 200;

/// The text of a statement or of an alias's definition.
#[derive(Clone)]
pub(super) struct Source {
    pub(super) side: usize,
    pub(super) part: usize,
    pub(super) span: Span,
}

/// A line of the result, before its text is copied.
pub(super) struct Draft {
    pub(super) change: Change,
    /// The whole line.
    pub(super) source: Source,
    pub(super) marks: Vec<Span>,
    /// The same line on the other side, if it is kept or has moved.
    pub(super) counterpart: Option<Source>,
    /// The removed line of which it is the new form.
    pub(super) replaces: Option<Source>,
    /// A hash of its tokens.
    key: u64,
}

pub(super) struct Marker<'a> {
    pub(super) sides: &'a [Listing<'a>; 2],
    pub(super) pairing: Pairing<'a>,
    /// The side, the part and the place of each alias that has a share in a change.
    pub(super) aliases: Vec<(usize, usize, usize)>,
}

impl<'a> Marker<'a> {
    pub(super) fn tables(&self, side: usize, part: usize) -> &'a Tables {
        self.sides[side].view.parts[part].code.tables()
    }

    fn unmarked(&self, source: &Source, change: Change) -> Vec<Draft> {
        self.lines(source, change, self.tokens(source).map(|(span, _)| (span, 0, false)))
    }

    /// The lines of a statement that the other side has too, as `other`.
    pub(super) fn unchanged(&self, source: &Source, other: &Source, change: Change) -> Vec<Draft> {
        let (mut lines, others) = (self.unmarked(source, change), self.unmarked(other, change));
        for (at, line) in lines.iter_mut().enumerate() {
            line.counterpart = others.get(at).or(others.last()).map(|other| other.source.clone());
        }
        lines
    }

    /// The lines of a statement that the other side lacks.
    pub(super) fn alone(&mut self, source: &Source) -> Vec<Draft> {
        self.tokens(source).for_each(|(_, token)| self.note_alias(source, token));
        self.unmarked(source, [Change::Removed, Change::Added][source.side])
    }

    /// The lines of two forms of one statement. Of a statement of several lines, some may be kept.
    pub(super) fn edited(&mut self, sources: &[Source; 2]) -> Vec<Draft> {
        let tokens = sources.each_ref().map(|source| self.first_tokens(source));
        let mut keys: [Vec<u64>; 2] = [0, 1].map(|side| {
            let (source, mut spacing) = (&sources[side], Spacing::default());
            let keys = tokens[side].iter().map(|(span, token)| {
                let space = spacing.before(&self.tables(side, source.part).text, span, *token);
                mix(self.key(source, *token), if space.is_in_body { space.hash } else { 0 })
            });
            keys.collect()
        });
        // The name that starts an alias's definition does not count.
        for (keys, tokens) in keys.iter_mut().zip(&tokens) {
            if let [(_, Token::Alias(_)), ..] = tokens[..] {
                keys[0] = ERASED;
            }
        }
        let mut marked = keys.each_ref().map(|keys| vec![true; keys.len()]);
        for [old, new] in common(&keys.each_ref().map(|keys| 0..keys.len()), |side, at| Some(keys[side][at])) {
            (marked[0][old], marked[1][new]) = (false, false);
        }
        let mut lines = [0, 1].map(|side| {
            let all = tokens[side].iter().zip(&keys[side]).zip(&marked[side]);
            let changed = all.clone().filter(|(_, marked)| **marked);
            changed.for_each(|(((_, token), _), _)| self.note_alias(&sources[side], *token));
            let all = all.map(|(((span, _), &key), &marked)| (span.clone(), key, marked));
            self.lines(&sources[side], [Change::Removed, Change::Added][side], all)
        });
        let texts = sources.each_ref().map(|source| &self.tables(source.side, source.part).text[..]);
        let [old, new] = lines
            .each_mut()
            .map(|lines| lines.iter_mut().flat_map(|line| &mut line.marks).filter(|mark| mark.len() > LONGEST_MARK));
        old.zip(new).for_each(|marks| narrow(texts, marks.into()));
        interleave(lines)
    }

    /// At most [`MOST_TOKENS`], and then one for the rest of each line.
    fn first_tokens(&self, source: &Source) -> Vec<(Span, Token)> {
        let mut tokens: Vec<_> = self.tokens(source).take(MOST_TOKENS).collect();
        if let Some(start) = tokens.get(MOST_TOKENS - 1).map(|(last, _)| last.end) {
            let rest = &self.tables(source.side, source.part).text[start..source.span.end];
            let lines = lines(rest).filter(|line| !line.is_empty());
            tokens.extend(lines.map(|line| (start + line.start..start + line.end, Token::Word(hash(&rest[line])))));
        }
        tokens
    }

    pub(super) fn tokens(&self, source: &Source) -> impl Iterator<Item = (Span, Token)> + use<'a> {
        self.tables(source.side, source.part).tokens(source.span.clone())
    }

    pub(super) fn note_alias(&mut self, source: &Source, token: Token) {
        if let Token::Alias(place) = token {
            self.aliases.push((source.side, source.part, place));
        }
    }

    fn key(&self, source: &Source, token: Token) -> u64 {
        let key = |definition: Definition| mix(definition.statement.into(), definition.ordinal.into());
        match token {
            Token::Word(key) | Token::Prefix(key) => key,
            Token::Alias(place) => self.tables(source.side, source.part).aliases[place].value.key().exact(),
            Token::Distinct(_) => ERASED,
            Token::Use(definition) => {
                let definition = self.sides[source.side].renumber(source.part, definition);
                if source.side == 1 {
                    key(definition)
                } else {
                    self.pairing.counterpart(definition).map_or(hash(""), key)
                }
            }
        }
    }

    /// The lines that tokens are on. Each token comes with its key, and whether it is marked.
    fn lines(&self, source: &Source, change: Change, tokens: impl Iterator<Item = (Span, u64, bool)>) -> Vec<Draft> {
        let (mut lines, mut follows_mark) = (Vec::<Draft>::new(), false);
        for (span, key, is_marked) in tokens {
            let mut line = lines.pop_if(|line| span.start < line.source.span.end).unwrap_or_else(|| {
                let (_, span) = self.tables(source.side, source.part).line_at(span.start);
                Draft {
                    change,
                    source: Source { span, ..source.clone() },
                    marks: Vec::new(),
                    counterpart: None,
                    replaces: None,
                    key: 0,
                }
            });
            line.key = mix(line.key, key);
            if is_marked {
                let start = line.marks.pop_if(|_| follows_mark).map_or(span.start, |mark| mark.start);
                line.marks.push(start..span.end.min(line.source.span.end));
            }
            follows_mark = is_marked;
            lines.push(line);
        }
        lines
    }
}

/// Takes out of two marks what they start and end with alike. No character is cut.
fn narrow(texts: [&[u8]; 2], marks: [&mut Span; 2]) {
    let [old, new] = [0, 1].map(|side| &texts[side][marks[side].clone()]);
    let is_alike = |(old, new): &(&u8, &u8)| old == new && old.is_ascii();
    let front = old.iter().zip(new).take_while(is_alike).count();
    let back = old[front..].iter().rev().zip(new[front..].iter().rev()).take_while(is_alike).count();
    for mark in marks {
        *mark = mark.start + front..mark.end - back;
    }
}

/// Keeps the lines that both sides have, unless that would leave no change to see.
fn interleave(lines: [Vec<Draft>; 2]) -> Vec<Draft> {
    let all = lines.each_ref().map(|lines| 0..lines.len());
    let mut pairs = common(&all, |side, at| lines[side][at].marks.is_empty().then_some(lines[side][at].key));
    if all.iter().all(|side| side.len() == pairs.len()) {
        pairs.clear();
    }
    let [mut old, mut new] = lines.map(Vec::into_iter);
    let mut merged = Vec::new();
    for ([removed, added], pair) in gaps(&pairs, &all) {
        let removed = Vec::from_iter(old.by_ref().take(removed.len()));
        let mut added = Vec::from_iter(new.by_ref().take(added.len()));
        added.iter_mut().zip(&removed).for_each(|(new, old)| new.replaces = Some(old.source.clone()));
        merged.extend(removed.into_iter().chain(added));
        let kept = pair.and(old.next()).zip(new.next());
        merged.extend(kept.map(|(old, new)| Draft { change: Change::Kept, counterpart: Some(old.source), ..new }));
    }
    merged
}
