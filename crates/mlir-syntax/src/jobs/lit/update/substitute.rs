//! Fills in the substitutions that every lit has, so that a shell can run a RUN line.

use std::path::Path;

use super::request::Note;
use crate::Span;
use crate::text::lit::shell::{Traced, line_substitution_len};
use crate::text::quote::excerpt;

/// What the substitutions stand for in one run of a test.
#[derive(Clone, Copy)]
pub(super) struct Paths<'a> {
    pub(super) test: &'a str,
    /// The file that commands should read as the test: itself, or a copy with newer text.
    pub(super) text: &'a str,
    pub(super) temporary: &'a str,
    /// The number of the RUN line.
    pub(super) line: usize,
}

/// One word for the shell.
pub(super) fn quoted(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

pub(super) fn needs_lit(line: &Span, unknown: &str) -> Note {
    let message = format!(
        "only the project's lit knows `{unknown}`; run the compiler yourself, and give its output with `--from`"
    );
    Note::new(line.clone(), message)
}

impl Paths<'_> {
    /// Those of the RUN line at this byte of a test.
    pub(super) fn at(self, text: &[u8], offset: usize) -> Self {
        Self { line: memchr::memchr_iter(b'\n', &text[..offset]).count() + 1, ..self }
    }

    /// Shell text. Each path stays within its word, whatever characters it has and whatever quotes are open.
    pub(super) fn in_shell_text(&self, text: &[u8]) -> Result<String, String> {
        self.fill(text, |value, open| match open {
            Some(quote) => format!("{quote}{}{quote}", quoted(value)),
            None => quoted(value),
        })
    }

    /// Shell text for a word whose quotes have been taken off.
    pub(super) fn in_word(&self, word: &Traced) -> Result<String, String> {
        self.fill(&word.bytes, |value, _| value.into()).map(|word| quoted(&word))
    }

    /// The error is the substitution that is not known.
    fn fill(&self, text: &[u8], write: impl Fn(&str, Option<char>) -> String) -> Result<String, String> {
        let text = String::from_utf8_lossy(text);
        let (mut filled, mut rest, mut open, mut is_escaped) = (String::new(), &*text, None, false);
        while let Some(next) = rest.chars().next() {
            if let Some((len, value)) = self.substitution(rest)? {
                filled += &write(&value, open);
                (rest, is_escaped) = (&rest[len..], false);
                continue;
            }
            match next {
                '"' | '\'' if !is_escaped && open.is_none() => open = Some(next),
                _ if !is_escaped && open == Some(next) => open = None,
                _ => {}
            }
            is_escaped = next == '\\' && !is_escaped && open != Some('\'');
            filled.push(next);
            rest = &rest[next.len_utf8()..];
        }
        Ok(filled)
    }

    /// The length and the value of the substitution that starts a text.
    fn substitution(&self, text: &str) -> Result<Option<(usize, String)>, String> {
        let Some(name) = text.strip_prefix('%') else { return Ok(None) };
        if let Some(len) = line_substitution_len(text.as_bytes()) {
            let offset: isize = text["%(line".len()..len - 1].replace(' ', "").parse().unwrap_or(0);
            return Ok(Some((len, self.line.saturating_add_signed(offset).to_string())));
        }
        let name = name.strip_prefix('/').unwrap_or(name);
        let (word, after) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
        let folder = |path| Path::new(path).parent().map_or(String::new(), |folder| folder.display().to_string());
        let value = match word {
            // `%s.ref` is a file beside the test, which has no copy.
            "s" if after.starts_with(['.', '-', '_']) => self.test.into(),
            "s" => self.text.into(),
            "S" | "p" => folder(self.test),
            "t" => self.temporary.into(),
            "T" => folder(self.temporary),
            "" if text.starts_with("%%") => return Ok(Some((2, "%".into()))),
            "" if !after.starts_with('{') => return Ok(None),
            _ => {
                let is_part = |c: char| c.is_ascii_alphanumeric() || "%_-{}".contains(c);
                return Err(excerpt(text.split(|c| !is_part(c)).next().unwrap_or(text).as_bytes()));
            }
        };
        Ok(Some((text.len() - after.len(), value)))
    }
}

#[cfg(test)]
mod tests {
    use super::Paths;

    const PATHS: Paths = Paths { test: "/a b/it's.mlir", text: "/copy", temporary: "/t/x", line: 5 };

    #[test]
    fn a_path_stays_in_its_word() {
        let filled = PATHS.in_shell_text(br#"opt %s %s.in "-I=%S/$X" '%t0' %(line-1) 5%% %0"#).unwrap();
        assert_eq!(filled, r#"opt '/copy' '/a b/it'\''s.mlir'.in "-I="'/a b'"/$X" '''/t/x''0' '4' 5'%' %0"#);
    }

    #[test]
    fn a_substitution_of_the_project_is_named() {
        for (line, unknown) in
            [("run -l=%shlib_dir/a", "%shlib_dir"), ("%{run} %s", "%{run}"), ("%if a %{ b %}", "%if")]
        {
            assert_eq!(PATHS.in_shell_text(line.as_bytes()), Err(unknown.into()));
        }
    }
}
