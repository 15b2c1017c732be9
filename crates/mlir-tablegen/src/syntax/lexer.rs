//! Tokens, and the preprocessor: `#define`, `#ifdef` and `include`.

use bumpalo::Bump;
use memchr::{memchr, memmem};

use super::{Fault, FileId};

#[derive(Clone, Copy, PartialEq)]
pub enum Token<'a> {
    Word(&'a str),
    Int(i64),
    /// A string or a `[{ block of code }]`, decoded.
    Text(&'a str),
    /// `$name`
    Variable(&'a str),
    /// `!name`
    Bang(&'a str),
    Punctuation(u8),
    Ellipsis,
    /// A whole `include "…"`, if its file was found.
    Include(FileId),
    End,
}

/// What a file learns from the others as it is read.
pub trait Preprocessor<'a> {
    /// Reads the named file, if there is one, so that its macros are defined from here on.
    fn include(&mut self, name: &str, at: usize) -> Option<FileId>;
    /// `is_guard` tells that the macro keeps the file from being read twice.
    fn define(&mut self, name: &'a str, is_guard: bool);
    fn is_defined(&self, name: &str) -> bool;
}

/// The tokens with their offsets. The last is [`Token::End`].
pub fn tokenize<'a>(
    text: &'a str,
    arena: &'a Bump,
    preprocessor: &mut impl Preprocessor<'a>,
    faults: &mut Vec<Fault>,
) -> Vec<(usize, Token<'a>)> {
    let mut lexer = Lexer { text, at: 0, arena, faults };
    let mut tokens = Vec::new();
    // For each open `#ifdef`: where it stands, and whether its present branch is read.
    let mut conditions: Vec<(usize, bool)> = Vec::new();
    let (mut skipping, mut guard) = (0, None);
    loop {
        lexer.skip_blanks();
        let at = lexer.at;
        if at == text.len() {
            break;
        }
        match lexer.directive() {
            Some((keyword @ ("ifdef" | "ifndef"), name)) => {
                // A guard always lets its own file in: two projects may well use the same name for one.
                let is_guard = keyword == "ifndef" && conditions.is_empty() && lexer.defines_next(name);
                guard = is_guard.then_some(name);
                let holds = is_guard || skipping == 0 && preprocessor.is_defined(name) == (keyword == "ifdef");
                skipping += usize::from(!holds);
                conditions.push((at, holds));
            }
            Some(("define", name)) if skipping == 0 => preprocessor.define(name, guard == Some(name)),
            Some(("define", _)) => {}
            Some((keyword, _)) => match conditions.pop() {
                Some((start, held)) => {
                    skipping -= usize::from(!held);
                    if keyword == "else" {
                        skipping += usize::from(held);
                        conditions.push((start, !held));
                    }
                }
                None => lexer.fault(at, format!("this `#{keyword}` has no `#ifdef`")),
            },
            None if skipping > 0 => lexer.skip_line(),
            None => match (lexer.token(), tokens.last()) {
                (Token::Text(name), Some(&(start, Token::Word("include")))) => {
                    tokens.pop();
                    tokens.extend(preprocessor.include(name, start).map(|file| (start, Token::Include(file))));
                }
                (token, _) => tokens.push((at, token)),
            },
        }
    }
    if let Some(&(at, _)) = conditions.last() {
        lexer.fault(at, "this condition has no `#endif`");
    }
    tokens.push((text.trim_end().len(), Token::End));
    tokens
}

struct Lexer<'a, 'f> {
    text: &'a str,
    at: usize,
    arena: &'a Bump,
    faults: &'f mut Vec<Fault>,
}

impl<'a> Lexer<'a, '_> {
    fn rest(&self) -> &'a [u8] {
        &self.text.as_bytes()[self.at..]
    }

    fn fault(&mut self, at: usize, message: impl Into<String>) {
        self.faults.push(Fault { at, message: message.into() });
    }

    fn skip_line(&mut self) {
        self.at += memchr(b'\n', self.rest()).unwrap_or(self.rest().len());
    }

    fn skip_blanks(&mut self) {
        loop {
            match self.rest() {
                [byte, ..] if byte.is_ascii_whitespace() => self.at += 1,
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.skip_block_comment(),
                _ => return,
            }
        }
    }

    /// These comments nest.
    fn skip_block_comment(&mut self) {
        let (start, mut depth) = (self.at, 0);
        while depth > 0 || self.at == start {
            match self.rest() {
                [b'/', b'*', ..] => (depth, self.at) = (depth + 1, self.at + 2),
                [b'*', b'/', ..] => (depth, self.at) = (depth - 1, self.at + 2),
                [] => return self.fault(start, "this comment has no `*/`"),
                _ => self.at += 1,
            }
        }
    }

    fn word(&mut self) -> &'a str {
        let start = self.at;
        self.at += self.rest().iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        &self.text[start..self.at]
    }

    /// Takes a line such as `#ifdef NAME`, and gives its keyword and its name.
    fn directive(&mut self) -> Option<(&'a str, &'a str)> {
        let start = self.at;
        let before = || self.text[..start].trim_end_matches([' ', '\t']);
        if !self.rest().starts_with(b"#") || !(before().is_empty() || before().ends_with('\n')) {
            return None;
        }
        self.at += 1;
        let keyword = self.word();
        if !matches!(keyword, "ifdef" | "ifndef" | "define" | "else" | "endif") {
            self.at = start;
            return None;
        }
        self.at += self.rest().iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        Some((keyword, self.word()))
    }

    fn defines_next(&mut self, name: &str) -> bool {
        self.skip_blanks();
        let start = self.at;
        let defines = self.directive() == Some(("define", name));
        self.at = start;
        defines
    }

    fn token(&mut self) -> Token<'a> {
        match self.rest() {
            [b'"', ..] => self.string(),
            [b'[', b'{', ..] => self.code(),
            [b'.', b'.', b'.', ..] => {
                self.at += 3;
                Token::Ellipsis
            }
            [sigil @ (b'$' | b'!'), ..] => {
                self.at += 1;
                if *sigil == b'$' { Token::Variable(self.word()) } else { Token::Bang(self.word()) }
            }
            // A name may start with a digit, as `2DVector` does.
            [byte, ..] if byte.is_ascii_alphanumeric() || *byte == b'_' => {
                let word = self.word();
                integer(word).map_or(Token::Word(word), Token::Int)
            }
            rest => {
                self.at += self.text[self.at..].chars().next().map_or(1, char::len_utf8);
                Token::Punctuation(rest[0])
            }
        }
    }

    fn string(&mut self) -> Token<'a> {
        let (start, mut decoded) = (self.at, String::new());
        let mut characters = self.text[start + 1..].chars();
        loop {
            match characters.next() {
                Some('"') => break,
                Some('\\') => decoded.extend(characters.next().map(|escaped| match escaped {
                    'n' => '\n',
                    't' => '\t',
                    other => other,
                })),
                Some('\n') | None => break self.fault(start, "this string has no closing quote"),
                Some(other) => decoded.push(other),
            }
        }
        self.at = self.text.len() - characters.as_str().len();
        Token::Text(self.arena.alloc_str(&decoded))
    }

    fn code(&mut self) -> Token<'a> {
        let start = self.at + 2;
        let Some(length) = memmem::find(&self.rest()[2..], b"}]") else {
            self.fault(self.at, "this `[{` has no `}]`");
            self.at = self.text.len();
            return Token::Punctuation(b'?');
        };
        self.at = start + length + 2;
        Token::Text(&self.text[start..start + length])
    }
}

fn integer(word: &str) -> Option<i64> {
    let (digits, radix) = match word.as_bytes() {
        [b'0', b'x', ..] => (&word[2..], 16),
        [b'0', b'b', ..] => (&word[2..], 2),
        _ => (word, 10),
    };
    u64::from_str_radix(digits, radix).ok().map(u64::cast_signed)
}
