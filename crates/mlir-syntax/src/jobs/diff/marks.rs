//! From statements to their lines, with the tokens that differ marked.

use super::Change;
use super::key::{hash, mix};
use super::pairing::Pairing;
use super::subsequence::{common, gaps};
use super::tables::{Definition, Tables};
use super::tokens::{ERASED, Token};
use super::view::Listing;
use crate::Span;

/// A longer statement is shown without marks.
const MOST_TOKENS: usize = 50_000;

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

    pub(super) fn kept(&self, source: &Source) -> Vec<Draft> {
        self.lines(source, Change::Kept, self.tokens(source).map(|(span, _)| (span, 0, false)))
    }

    /// The lines of a statement that the other side lacks.
    pub(super) fn alone(&mut self, source: &Source) -> Vec<Draft> {
        self.tokens(source).for_each(|(_, token)| self.note_alias(source, token));
        let change = [Change::Removed, Change::Added][source.side];
        self.kept(source).into_iter().map(|line| Draft { change, ..line }).collect()
    }

    /// The lines of two forms of one statement. Of a statement of several lines, some may be kept.
    pub(super) fn edited(&mut self, sources: &[Source; 2]) -> Vec<Draft> {
        let tokens = sources.each_ref().map(|source| self.tokens(source).take(MOST_TOKENS).collect::<Vec<_>>());
        if tokens.iter().any(|tokens| tokens.len() == MOST_TOKENS) {
            return sources.iter().flat_map(|source| self.alone(source)).collect();
        }
        let mut keys: [Vec<u64>; 2] =
            [0, 1].map(|side| tokens[side].iter().map(|token| self.key(&sources[side], token.1)).collect());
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
        let lines = [0, 1].map(|side| {
            let all = tokens[side].iter().zip(&keys[side]).zip(&marked[side]);
            let changed = all.clone().filter(|(_, marked)| **marked);
            changed.for_each(|(((_, token), _), _)| self.note_alias(&sources[side], *token));
            let all = all.map(|(((span, _), &key), &marked)| (span.clone(), key, marked));
            self.lines(&sources[side], [Change::Removed, Change::Added][side], all)
        });
        interleave(lines)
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
                Draft { change, source: Source { span, ..source.clone() }, marks: Vec::new(), key: 0 }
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
        merged.extend(old.by_ref().take(removed.len()).chain(new.by_ref().take(added.len())));
        merged.extend(pair.and(old.next()).and(new.next()).map(|line| Draft { change: Change::Kept, ..line }));
    }
    merged
}
