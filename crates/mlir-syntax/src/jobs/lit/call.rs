//! The options of one FileCheck call.

use std::collections::{HashMap, HashSet};

use super::occurrence::Occurrence;
use super::rule::Rule;
use super::spelling;
use crate::text::lines::trimmed;
use crate::text::lit::blocks::name_len;
use crate::text::lit::directive::{DEFAULT_PREFIX, is_word_part};
use crate::text::lit::programs::{file_name, is_own_file, is_unknown_substitution};
use crate::text::lit::shell::Traced;
use crate::text::quote::excerpt;
use crate::words::{FILECHECK_FLAGS, FILECHECK_OPTIONS, is_among};
use crate::{Diagnostic, Span};

#[derive(Clone, Debug)]
pub(super) struct Prefix {
    pub(super) name: String,
    /// Where the call names it, or else the word `FileCheck`.
    pub(super) span: Span,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Call {
    /// The part of the file that holds its directives.
    pub(super) range: Span,
    pub(super) prefixes: Vec<Prefix>,
    pub(super) names_prefixes: bool,
    pub(super) comment_prefixes: Vec<String>,
    /// The variables of `-D`.
    pub(super) definitions: Vec<Occurrence>,
    pub(super) has_variable_scope: bool,
    pub(super) allows_unused_prefixes: bool,
    pub(super) has_implicit_checks: bool,
    /// With `--strict-whitespace` and `--match-full-lines`, blanks at the ends are part of a pattern.
    pub(super) keeps_blanks: bool,
    pub(super) matches_full_lines: bool,
    /// Its words, but for the program, the file of the directives and `--input-file`.
    pub(super) options: Vec<Traced>,
    pub(super) input_file: Option<Traced>,
    pub(super) has_unknown_options: bool,
    /// It reads this very text, with these options, and is meant to pass. Only then is a refusal a fault.
    pub(super) is_certain: bool,
}

impl Call {
    /// Stands in for whoever reads a prefix that no RUN line names. `CHECK` is commonly shared with the others.
    pub(super) fn guess(prefix: &str, strays: &[String]) -> Self {
        let named = strays.iter().filter(|&stray| stray == prefix || stray == DEFAULT_PREFIX);
        let prefixes = named.map(|name| Prefix { name: name.clone(), span: 0..0 }).collect();
        Self { range: 0..usize::MAX, prefixes, comment_prefixes: default_comment_prefixes(), ..Self::default() }
    }

    /// From the words of its command, the program first. `parts` are the files within the test, and `len` its length.
    pub(super) fn read(
        words: &[Traced],
        parts: &HashMap<&[u8], Span>,
        len: usize,
        faults: &mut Vec<Diagnostic>,
    ) -> Self {
        let program = words.first().and_then(Traced::span).unwrap_or_default();
        let mut call = Self { range: 0..len, ..Self::default() };
        let (mut files, mut flags, mut own_faults) = (Vec::new(), HashSet::new(), Vec::new());
        let mut words = words.iter().skip(1);
        while let Some(word) = words.next() {
            let Some((name, value)) = split_option(word) else {
                // `@FILE` stands for the options in that file.
                call.has_unknown_options |=
                    is_unknown_substitution(&word.bytes) || word.bytes == b"%if" || word.bytes.starts_with(b"@");
                files.push(word);
                continue;
            };
            let takes_value = is_among(&name.bytes, FILECHECK_OPTIONS);
            let next = (takes_value && value.is_none()).then(|| words.next().cloned()).flatten();
            if name.bytes != b"input-file" {
                call.options.extend([word].into_iter().chain(&next).cloned());
            }
            if takes_value {
                let value = value.or(next).unwrap_or_default();
                call.set(&name.bytes, &value, name.span().unwrap_or_default(), &mut own_faults);
            } else if !is_among(&name.bytes, FILECHECK_FLAGS) {
                // A later FileCheck may have options that we do not know, so only a near miss is a fault.
                call.has_unknown_options = true;
                let known = FILECHECK_OPTIONS.iter().chain(FILECHECK_FLAGS).copied().filter(|known| known.len() > 4);
                if let Some((likely, span)) = spelling::nearest(&name.text(), known).zip(name.span()) {
                    let message = format!("FileCheck has no option `{}`", excerpt(&name.bytes));
                    faults.push(Rule::InvalidCall.misspelling(span, &message, likely, true));
                }
            } else if value.is_none_or(|value| !matches!(&value.bytes.to_ascii_lowercase()[..], b"false" | b"0")) {
                flags.insert(name.text().into_owned());
            }
        }
        call.has_variable_scope = flags.contains("enable-var-scope");
        call.allows_unused_prefixes = flags.contains("allow-unused-prefixes");
        call.matches_full_lines = flags.contains("match-full-lines");
        call.keeps_blanks = call.matches_full_lines && flags.contains("strict-whitespace");
        call.names_prefixes = !call.prefixes.is_empty();
        if !call.names_prefixes {
            call.prefixes.push(Prefix { name: DEFAULT_PREFIX.into(), span: program.clone() });
        }
        if call.comment_prefixes.is_empty() {
            call.comment_prefixes = default_comment_prefixes();
        }
        call.check_prefixes(&mut own_faults);
        let is_own_text = call.choose_file(&files, parts, program, &mut own_faults);
        call.is_certain = is_own_text && own_faults.is_empty() && !call.has_unknown_options;
        if !call.has_unknown_options {
            faults.extend(own_faults);
        }
        call
    }

    fn set(&mut self, option: &[u8], value: &Traced, place: Span, faults: &mut Vec<Diagnostic>) {
        let is_substituted = |text: &[u8]| text.iter().any(|byte| b"%$".contains(byte));
        match option {
            b"check-prefix" | b"check-prefixes" if is_substituted(&value.bytes) => self.has_unknown_options = true,
            b"check-prefix" | b"check-prefixes" => {
                // After release 22, both spellings take a list.
                let mut start = 0;
                for name in value.bytes.split(|&byte| byte == b',') {
                    let name = value.part(start..start + name.len());
                    start += name.bytes.len() + 1;
                    self.prefixes.push(Prefix { name: name.text().into(), span: name.span().unwrap_or(place.clone()) });
                }
            }
            b"comment-prefixes" => self.comment_prefixes.extend(value.text().split(',').map(String::from)),
            b"implicit-check-not" => self.has_implicit_checks = true,
            b"input-file" => self.input_file = Some(value.clone()),
            b"D" => match definition(value) {
                Some(definition) => self.definitions.push(definition),
                None if value.bytes.contains(&b'%') => self.has_unknown_options = true,
                None => {
                    faults.push(Rule::InvalidCall.finding(value.span().unwrap_or(place), "`-D` needs `NAME=VALUE`"))
                }
            },
            _ => {}
        }
    }

    /// Drops the prefixes that FileCheck would refuse.
    fn check_prefixes(&mut self, faults: &mut Vec<Diagnostic>) {
        let mut seen: HashSet<String> = self.comment_prefixes.iter().cloned().collect();
        self.prefixes.retain(|Prefix { name, span }| {
            let message = if name.is_empty() {
                "a prefix is empty".into()
            } else if !name.bytes().all(is_word_part) {
                format!("`{}` is no prefix: it may hold only letters, digits, `-` and `_`", excerpt(name.as_bytes()))
            } else if !seen.insert(name.clone()) {
                format!("`{}` is already a prefix of this call", excerpt(name.as_bytes()))
            } else {
                return true;
            };
            faults.push(Rule::InvalidCall.finding(span.clone(), message));
            false
        });
    }

    /// Returns whether the directives are surely in this file. Another file may be a copy of it.
    fn choose_file(
        &mut self,
        files: &[&Traced],
        parts: &HashMap<&[u8], Span>,
        program: Span,
        faults: &mut Vec<Diagnostic>,
    ) -> bool {
        let file = match files {
            [file] => &file.bytes[..],
            [] => {
                faults.push(
                    Rule::InvalidCall
                        .finding(program, "FileCheck needs the file that holds the directives, such as `%s`"),
                );
                return false;
            }
            [_, second, ..] => {
                let message = format!("FileCheck takes one file, and `{}` is a second", excerpt(&second.bytes));
                faults.push(Rule::InvalidCall.finding(second.span().unwrap_or(program), message));
                return false;
            }
        };
        let part = parts.get(file_name(file));
        if let Some(part) = part {
            self.range = part.clone();
        }
        part.is_some() || is_own_file(file)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.prefixes.iter().map(|prefix| &*prefix.name)
    }

    pub(super) fn has_prefix(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    pub(super) fn prefix_count(&self) -> usize {
        self.prefixes.len() + self.comment_prefixes.len().saturating_sub(2) + usize::from(self.prefixes.is_empty())
    }

    /// Whether both would make the same of the file. Each `-D` has a place of its own, so it makes a difference.
    pub(super) fn reads_like(&self, other: &Self) -> bool {
        let flags = |call: &Self| {
            [
                call.has_variable_scope,
                call.allows_unused_prefixes,
                call.has_implicit_checks,
                call.keeps_blanks,
                call.is_certain,
            ]
        };
        self.names().eq(other.names())
            && (&self.range, &self.comment_prefixes, &self.definitions)
                == (&other.range, &other.comment_prefixes, &other.definitions)
            && flags(self) == flags(other)
    }
}

fn default_comment_prefixes() -> Vec<String> {
    vec!["COM".into(), "RUN".into()]
}

/// The name of an option without its dashes, and the value that is joined to it.
fn split_option(word: &Traced) -> Option<(Traced, Option<Traced>)> {
    let (dashes, len) = (word.bytes.iter().take(2).take_while(|&&byte| byte == b'-').count(), word.bytes.len());
    let (name_end, value_start) = match &word.bytes[dashes..] {
        _ if dashes == 0 || dashes == len => return None,
        [b'D', _, ..] => (dashes + 1, dashes + 1),
        _ => memchr::memchr(b'=', &word.bytes).map_or((len, len + 1), |equals| (equals, equals + 1)),
    };
    Some((word.part(dashes..name_end), (value_start <= len).then(|| word.part(value_start..len))))
}

/// `NAME=VALUE`, `#NAME=VALUE` or `#%x,NAME=VALUE`.
fn definition(value: &Traced) -> Option<Occurrence> {
    let equals = memchr::memchr(b'=', &value.bytes)?;
    let is_numeric = value.bytes[0] == b'#';
    let start =
        value.bytes[..equals].iter().rposition(|byte| is_numeric && b"#,".contains(byte)).map_or(0, |at| at + 1);
    let name = value.part(trimmed(&value.bytes, start..equals));
    let span = name.span().filter(|_| name_len(&name.bytes) == name.bytes.len())?;
    Some(Occurrence { span, is_definition: true, is_numeric })
}
