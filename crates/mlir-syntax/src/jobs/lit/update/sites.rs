//! The FileCheck calls that read a test, each where it stands in its RUN line.

use super::request::{Note, Update};
use super::substitute::{Paths, needs_lit, quoted};
use crate::Span;
use crate::jobs::lit::call::Call;
use crate::jobs::lit::test::Test;
use crate::text::lit::directive::DEFAULT_PREFIX;
use crate::text::lit::programs::{is_filecheck, is_own_file, split_wrappers};
use crate::text::lit::script::archive_parts;

pub(super) struct Site {
    pub(super) call: Call,
    /// Its RUN line.
    pub(super) span: Span,
    /// The program with its options, for the shell.
    pub(super) invocation: String,
    /// Where it starts in the text of its RUN line.
    pub(super) start: usize,
}

/// Those that are meant to pass. With a given output, it is the one call that the output is for.
pub(super) fn find(test: &Test, update: &Update, paths: Paths) -> Result<Vec<Site>, Note> {
    let (parts, mut sites) = (archive_parts(&test.text), Vec::new());
    for line in &test.script.lines {
        for command in line.commands() {
            for (wrappers, words) in command.branches().into_iter().map(split_wrappers) {
                if !words.first().is_some_and(|program| is_filecheck(&program.bytes))
                    || wrappers.iter().any(|word| word.bytes == b"not")
                {
                    continue;
                }
                let mut faults = Vec::new();
                let call = Call::read(words, &parts, test.text.len(), &mut faults);
                if let Some(fault) = faults.first() {
                    return Err(Note::new(fault.span(), fault.message()));
                }
                if !call.is_certain && !words.iter().any(|word| is_own_file(&word.bytes)) {
                    continue;
                }
                let paths = paths.at(&test.text, line.span.start);
                let words = wrappers.iter().chain(&words[..1]).chain(&call.options).map(|word| paths.in_word(word));
                let invocation = match words.collect::<Result<Vec<_>, _>>() {
                    // Without `env`, the shell would take a quoted `A=1` for the program.
                    Ok(words) => format!("env {}", words.join(" ")),
                    Err(_) if update.output.is_some() => plain_invocation(&call),
                    Err(unknown) => return Err(needs_lit(&line.span, &unknown)),
                };
                sites.push(Site { call, span: line.span.clone(), invocation, start: command.extent.start });
            }
        }
    }
    let is_named = |site: &Site| update.prefix.is_none_or(|prefix| site.call.has_prefix(prefix));
    match update.output {
        Some(_) if sites.is_empty() || (test.script.may_hide_calls && !sites.iter().any(is_named)) => {
            let prefix = update.prefix.unwrap_or(DEFAULT_PREFIX);
            let call = Call { range: 0..test.text.len(), ..Call::guess(prefix, &[prefix.into()]) };
            Ok(vec![Site { invocation: plain_invocation(&call), call, span: 0..0, start: 0 }])
        }
        _ if !sites.is_empty() && !sites.iter().any(is_named) => {
            Err(Note::new(0..0, format!("no FileCheck call has the prefix `{}`", update.prefix.unwrap_or_default())))
        }
        Some(_) => {
            let (named, others): (Vec<_>, Vec<_>) = sites.into_iter().partition(is_named);
            for_given_output(named, &others)
        }
        None => Ok(sites),
    }
}

/// Stands in for a call that only the project's lit can run.
fn plain_invocation(call: &Call) -> String {
    format!("FileCheck --check-prefixes={}", quoted(&call.names().collect::<Vec<_>>().join(",")))
}

/// The output of the `others` is not known, so the prefixes that they share must stay as they are.
fn for_given_output(mut named: Vec<Site>, others: &[Site]) -> Result<Vec<Site>, Note> {
    if let Some(other) = named.iter().find(|site| !site.call.names().eq(named[0].call.names())) {
        let message = "the output could be for this call or an earlier one; name a prefix of its call with `--prefix`";
        return Err(Note::new(other.span.clone(), message));
    }
    named.truncate(1);
    named[0].call.prefixes.retain(|prefix| !others.iter().any(|other| other.call.has_prefix(&prefix.name)));
    Ok(named)
}
