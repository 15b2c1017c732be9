//! Follows a line of the user's source through a log, by the locations of operations.

use super::Step;
use crate::diff::subsequence::{common, gaps};
use crate::diff::tokens::words;
use crate::diff::{Change, Entry, Line, Tables, View};
use crate::text::tokens::unquote;

/// The operations of one step that come from a line of source.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// How many there are before the pass and after it, where each is known.
    pub counts: [Option<usize>; 2],
    /// The first line of each. Where only one side of the pass is known, all are kept.
    pub lines: Vec<Line>,
}

impl Step {
    /// The operations whose location leads to a line of a file, through aliases, names, fusions and call sites.
    /// `file` may be the end of the path, as `net.py` is of `/src/net.py`. `None` if the dump has no locations.
    pub fn trace(&self, file: &str, line: usize) -> Option<Trace> {
        let found = self.states.each_ref().map(|state| {
            let view = state.as_ref().filter(|view| view.entries().any(|entry| entry.location().is_some()))?;
            Some((view, from_line(view, file, line)))
        });
        let counts = found.each_ref().map(|side| side.as_ref().map(|(_, entries)| entries.len()));
        let show = |view: &View, entry: Entry, change| {
            let (line, text) = view.line_of(entry);
            Line {
                change,
                line,
                text: text.trim().into(),
                marks: Vec::new(),
                counterpart: None,
                replaces: None,
                renames: Vec::new(),
            }
        };
        let mut lines = Vec::new();
        match found {
            [Some(before), Some(after)] => {
                let sides = [before, after];
                let all = sides.each_ref().map(|(_, entries)| 0..entries.len());
                let kept = common(&all, |side, at| Some(sides[side].1[at].statement().key.tokens));
                for ([removed, added], pair) in gaps(&kept, &all) {
                    let show = |side: usize, at: usize, change| show(sides[side].0, sides[side].1[at], change);
                    lines.extend(removed.map(|at| show(0, at, Change::Removed)));
                    lines.extend(added.map(|at| show(1, at, Change::Added)));
                    lines.extend(pair.map(|[_, at]| show(1, at, Change::Kept)));
                }
            }
            [Some((view, entries)), None] | [None, Some((view, entries))] => {
                lines.extend(entries.into_iter().map(|entry| show(view, entry, Change::Kept)));
            }
            [None, None] => return None,
        }
        Some(Trace { counts, lines })
    }
}

fn from_line<'v>(view: &'v View, file: &str, line: usize) -> Vec<Entry<'v>> {
    // `aliases` tells whether each alias so far leads to the line. One is defined before the aliases that use it.
    let leads_there = |tables: &Tables, aliases: &[bool], text: &[u8]| {
        let is_alias_of_it = |word: &[u8]| tables.alias_named(word).is_some_and(|at| aliases.get(at) == Some(&true));
        names_line(text, file, line) || words(text).filter(|word| word[0] == b'#').any(is_alias_of_it)
    };
    let aliases = view.tables().map(|tables| {
        tables.aliases.iter().fold(Vec::new(), |mut known, alias| {
            known.push(leads_there(tables, &known, &tables.text[alias.span.clone()]));
            known
        })
    });
    let aliases: Vec<_> = aliases.collect();
    let is_from_line = |entry: &Entry| match entry.location() {
        Some(text) => leads_there(entry.tables, &aliases[entry.part], text),
        // A pretty location such as `lib/net.py:3:1` may have been read as the end of the code.
        None => entry.tables.text[entry.statement().span.clone()]
            .rsplit(u8::is_ascii_whitespace)
            .next()
            .is_some_and(|last| last.last().is_some_and(u8::is_ascii_digit) && names_line(last, file, line)),
    };
    view.entries().filter(is_from_line).collect()
}

/// Whether a location's text has `"net.py":3:1`, or `net.py:3:1` as `--mlir-pretty-debuginfo` prints it. A range
/// such as `"net.py":3:1 to 5:2` counts for each of its lines.
fn names_line(text: &[u8], file: &str, line: usize) -> bool {
    memchr::memchr_iter(b':', text).any(|at| {
        let mut after = words(&text[at + 1..]);
        let number = |word: Option<&[u8]>| str::from_utf8(word?).ok()?.parse::<usize>().ok();
        let Some(first) = number(after.next()).filter(|&first| first <= line) else { return false };
        let is_range = after.nth(2) == Some(b"to");
        let last = number(after.next()).filter(|_| is_range).unwrap_or(first);
        line <= last && is_same_file(&unquote(path_before(&text[..at])), file.as_bytes())
    })
}

fn path_before(text: &[u8]) -> &[u8] {
    let start = match text {
        [inside @ .., b'"'] => memchr::memrchr(b'"', inside),
        _ => text.iter().rposition(|byte| b" ([,".contains(byte)).map(|at| at + 1),
    };
    &text[start.unwrap_or(0)..]
}

/// Either may be the longer: a compiler prints the path that it was given.
fn is_same_file(printed: &[u8], wanted: &[u8]) -> bool {
    let [printed, wanted] = [printed, wanted]
        .map(|path| path.rsplit(|byte| b"/\\".contains(byte)).take_while(|part| !matches!(*part, b"" | b"." | b"..")));
    let mut pairs = printed.zip(wanted).peekable();
    pairs.peek().is_some() && pairs.all(|(printed, wanted)| printed == wanted)
}
