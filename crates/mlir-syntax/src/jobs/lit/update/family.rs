//! FileCheck calls that share prefixes, with what each reads. Their directives are written together.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::printed::Printed;
use super::writer::Line;
use crate::Span;
use crate::jobs::lit::call::Call;
use crate::text::lit::directive::Kind;

/// One call of a family.
pub(super) struct Member<'o> {
    /// Its index among the sites of the shell.
    pub(super) site: usize,
    pub(super) call: Call,
    pub(super) output: &'o [u8],
    /// Standard error is part of the output, and its lines need not stand with the case that they are about.
    pub(super) has_stray_messages: bool,
    /// What was printed for each case. Where the output and the source are not cut alike, the whole
    /// source is one case, and has several.
    pub(super) printed: Vec<Vec<Printed>>,
}

impl Member<'_> {
    /// Whether its output for a case has a function of this name.
    pub(super) fn prints(&self, case: usize, name: &str) -> bool {
        let mut functions = self.printed[case].iter().flat_map(|it| &it.sections).flat_map(|section| &section.function);
        functions.any(|(own, _)| own == name)
    }
}

/// Parts the calls, by index, into families.
pub(super) fn families(calls: &[&Call]) -> Vec<Vec<usize>> {
    let mut families: Vec<Vec<usize>> = Vec::new();
    for (index, call) in calls.iter().enumerate() {
        let is_kin =
            |&other: &usize| calls[other].range == call.range && call.names().any(|name| calls[other].has_prefix(name));
        let mut family: Vec<_> = families.extract_if(.., |family| family.iter().any(is_kin)).flatten().collect();
        family.push(index);
        family.sort_unstable();
        families.push(family);
    }
    families
}

/// Gives each output to the cases of the source, and returns those cases.
pub(super) fn pair(pieces: Vec<Span>, mut outputs: Vec<Vec<Printed>>) -> (Vec<Span>, Vec<Vec<Vec<Printed>>>) {
    // A marker on the last line starts an empty case, which is no piece.
    let fits = |output: &Vec<Printed>| {
        output.len() == pieces.len()
            || (output.len() == pieces.len() + 1 && output[pieces.len()].document.walk().count() <= 1)
    };
    if outputs.iter().all(fits) {
        outputs.iter_mut().for_each(|output| output.truncate(pieces.len()));
        return (
            pieces,
            outputs.into_iter().map(|output| output.into_iter().map(|case| vec![case]).collect()).collect(),
        );
    }
    let whole = pieces.first().zip(pieces.last()).map_or(0..0, |(first, last)| first.start..last.end);
    (vec![whole], outputs.into_iter().map(|output| vec![output]).collect())
}

/// Chooses prefixes so that each member sees its own lines, and no others, and the members that have
/// the same lines share them. It is `None` if some member has no prefix that would do.
pub(super) fn share<'a>(members: &'a [Member], lines: &[&'a [Line]]) -> Option<Vec<(&'a str, &'a [Line])>> {
    let readers = |prefix: &'a str| (0..members.len()).filter(move |&index| members[index].call.has_prefix(prefix));
    let mut prefixes: Vec<_> = members.iter().flat_map(|member| member.call.names()).collect();
    prefixes.sort_by_key(|prefix| Reverse(readers(prefix).count()));
    let mut waiting: HashSet<_> = (0..members.len()).filter(|&index| !lines[index].is_empty()).collect();
    let mut shared = Vec::new();
    for prefix in prefixes {
        let first = lines[readers(prefix).next()?];
        if readers(prefix).all(|index| waiting.contains(&index) && lines[index] == first) {
            readers(prefix).for_each(|index| _ = waiting.remove(&index));
            shared.push((prefix, first));
        }
    }
    waiting.is_empty().then_some(shared)
}

/// The comment for a line, padded so that the patterns of a prefix line up.
pub(super) fn comment(prefix: &str, line: &Line, keeps_blanks: bool) -> String {
    let name = format!("{prefix}{}:", line.kind.suffix().map(|suffix| format!("-{suffix}")).unwrap_or_default());
    let (width, indent, pattern) = (prefix.len() + "-LABEL:".len(), " ".repeat(line.indent), &line.pattern);
    match line.kind {
        Kind::Empty => format!("// {name}"),
        _ if keeps_blanks => format!("// {name:>width$}{indent}{pattern}"),
        _ => format!("// {name:width$} {indent}{pattern}"),
    }
}
