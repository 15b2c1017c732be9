//! What an editor needs to complete and explain the words of a test.

use std::collections::BTreeSet;

use super::test::Test;
use crate::Span;
use crate::text::lines::{line_end, line_start};
use crate::text::lit::directive::{DEFAULT_PREFIX, is_word_part};
use crate::text::lit::programs::{is_filecheck, split_wrappers};
use crate::text::lit::script::keyword;
use crate::text::lit::shell::{Traced, commands};
use crate::words::{FILECHECK_SUFFIXES, LIT_KEYWORDS};

impl Test {
    /// The prefixes of its FileCheck calls, sorted. Where no call shows, those that its directives have, or else `CHECK`.
    pub fn prefixes(&self) -> Vec<&str> {
        let shown = if self.script.calls.is_empty() || self.script.may_hide_calls {
            usize::MAX
        } else {
            self.script.calls.len()
        };
        let prefixes = self.lists.iter().take(shown).flat_map(|list| &list.call.prefixes);
        let names: BTreeSet<_> = prefixes.map(|prefix| &*prefix.name).collect();
        if names.is_empty() { vec![DEFAULT_PREFIX] } else { names.into_iter().collect() }
    }

    /// What may start a comment of this test, such as `CHECK-NEXT:` and `RUN:`.
    #[doc(hidden)]
    pub fn directive_words(&self) -> Vec<String> {
        let mut words = Vec::new();
        for prefix in self.prefixes() {
            words.push(format!("{prefix}:"));
            words.extend(FILECHECK_SUFFIXES.iter().chain(&["COUNT-2"]).map(|suffix| format!("{prefix}-{suffix}:")));
        }
        words.extend(LIT_KEYWORDS.iter().chain(&["COM"]).map(|keyword| format!("{keyword}:")));
        words
    }

    /// Each RUN line, from its `RUN:` to the end of the last line that continues it.
    #[doc(hidden)]
    pub fn run_lines(&self) -> Vec<Span> {
        self.script.lines.iter().map(|line| line.span.clone()).collect()
    }

    /// The name that a cursor touches, if it may be that of a pass: a flag of a RUN line or a
    /// definition, without its dashes, or an entry of `--pass-pipeline`. It is empty before the name
    /// is typed. FileCheck's own flags give `None`.
    #[doc(hidden)]
    pub fn pass_at(&self, offset: usize) -> Option<Span> {
        let text = &self.text;
        let (_, rest) = keyword(text, line_start(text.get(..offset)?, offset)..line_end(text, offset))?;
        let word = offset - text.get(rest.start..offset)?.iter().rev().take_while(|&&byte| is_word_part(byte)).count();
        let end = offset + text[offset..].iter().take_while(|&&byte| is_word_part(byte)).count();
        let start = word + text[word..end].iter().take_while(|&&byte| byte == b'-').count();

        // The command so far, from the first line of those that `\` joins.
        let run = self.script.lines.iter().find(|line| line.span.start <= offset && rest.start <= line.span.end);
        let mut before = Traced::default();
        let mut from = run.map_or(line_start(text, offset), |line| line.span.start);
        while from < start {
            let line = from..line_end(text, from).min(start);
            if let Some((_, rest)) = keyword(text, line.clone()) {
                before.append(text, rest);
                before.take_continuation();
            }
            from = line.end + 1;
        }
        let command = commands(&before).pop()?;
        let (_, words) = split_wrappers(&command.words);
        if words.first().is_some_and(|program| is_filecheck(&program.bytes)) {
            return None;
        }
        let argument = &command.words.last()?.bytes;
        let is_flag = start > word && argument.iter().all(|&byte| byte == b'-');
        ((is_flag || (start == word && awaits_pass(argument))) && text.get(end) != Some(&b'.')).then_some(start..end)
    }
}

/// Whether this start of an argument, such as `builtin.module(cse,`, is followed by the name of a pass.
fn awaits_pass(argument: &[u8]) -> bool {
    let count = |bracket: u8| argument.iter().filter(|&&byte| byte == bracket).count();
    let is_in_pipeline = count(b'(') > count(b')') && count(b'{') == count(b'}');
    is_in_pipeline && matches!(argument.trim_ascii_end(), [.., b'(' | b','])
}
