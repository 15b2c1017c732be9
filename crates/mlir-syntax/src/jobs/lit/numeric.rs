//! Numeric blocks, such as `[[#%x,NEXT:add(BASE, 4) + 1]]`.

use super::occurrence::Occurrence;
use crate::Span;
use crate::text::lines::trimmed;
use crate::text::lit::blocks::name_len;
use crate::words::{FILECHECK_FUNCTIONS, is_among};

type Read<T> = Result<T, &'static str>;

/// Reads what follows the `#`, and returns whether it holds an expression.
pub(super) fn read(text: &[u8], mut span: Span, occurrences: &mut Vec<Occurrence>) -> Read<bool> {
    if let Some(len) = memchr::memchr2(b',', b'(', &text[span.clone()]).filter(|len| text[span.start + len] == b',') {
        check_format(text[span.start..span.start + len].trim_ascii())?;
        span.start += len + 1;
    }
    let mut defined = None;
    if let Some(len) = memchr::memchr(b':', &text[span.clone()]) {
        let name = trimmed(text, span.start..span.start + len);
        if name.is_empty() || name_len(&text[name.clone()]) < name.len() {
            return Err("a variable's name must come before the colon");
        }
        defined = Some(Occurrence { span: name, is_definition: true, is_numeric: true });
        span.start += len + 1;
    }
    span = trimmed(text, span);
    let has_expression = !span.is_empty();
    if has_expression {
        let start = span.start + if text[span.clone()].starts_with(b"==") { 2 } else { 0 };
        Expression { text: &text[..span.end], at: start, open: Vec::new() }.read(occurrences)?;
    }
    occurrences.extend(defined);
    Ok(has_expression)
}

/// The older form without `#`, as in `[[@LINE+1]]`.
pub(super) fn check_line_offset(text: &[u8]) -> Read<()> {
    match text.strip_prefix(b"@LINE") {
        Some([]) => Ok(()),
        Some([b'+' | b'-', b'-', digits @ ..] | [b'+' | b'-', digits @ ..]) if is_number(digits, 10) => Ok(()),
        _ => Err("only `@LINE`, `@LINE+n` and `@LINE-n` start with `@`, and they hold no blanks"),
    }
}

fn is_number(digits: &[u8], radix: u32) -> bool {
    !digits.is_empty() && digits.iter().all(|&digit| char::from(digit).is_digit(radix))
}

fn check_format(format: &[u8]) -> Read<()> {
    const REASON: &str = "a format looks like `%d`, `%u`, `%x`, `%X`, `%.4d` or `%#x`";
    let format = format.strip_prefix(b"%").ok_or(REASON)?;
    let (is_alternate, format) = format.strip_prefix(b"#").map_or((false, format), |rest| (true, rest));
    let letter = match format {
        [b'.', rest @ ..] if rest.first().is_some_and(u8::is_ascii_digit) => {
            &rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..]
        }
        _ => format,
    };
    match letter {
        b"x" | b"X" => Ok(()),
        b"" | b"d" | b"u" if !is_alternate => Ok(()),
        _ => Err(REASON),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Open {
    FirstArgument,
    /// A second argument, or plain parentheses: only `)` may end it.
    Last,
}

struct Expression<'t> {
    text: &'t [u8],
    at: usize,
    open: Vec<Open>,
}

impl Expression<'_> {
    fn read(mut self, occurrences: &mut Vec<Occurrence>) -> Read<()> {
        loop {
            self.read_operand(occurrences)?;
            while self.open.last() == Some(&Open::Last) && self.accept(b')') {
                self.open.pop();
            }
            if self.open.last() == Some(&Open::FirstArgument) && self.accept(b',') {
                self.open.pop();
                self.open.push(Open::Last);
            } else if !self.accept(b'+') && !self.accept(b'-') {
                return match (self.open.is_empty(), self.at == self.text.len()) {
                    (true, true) => Ok(()),
                    (false, true) => Err("a `)` is missing"),
                    _ => Err("the only operators are `+` and `-`, and a function takes two arguments"),
                };
            }
        }
    }

    /// Reads up to the first variable or number, and opens the parentheses on the way.
    fn read_operand(&mut self, occurrences: &mut Vec<Occurrence>) -> Read<()> {
        loop {
            while self.accept(b'(') {
                self.open.push(Open::Last);
            }
            let name = self.at..self.at + name_len(&self.text[self.at..]);
            self.at = name.end;
            if name.is_empty() {
                return self.read_number();
            } else if !self.accept(b'(') {
                occurrences.push(Occurrence { span: name, is_definition: false, is_numeric: true });
                return Ok(());
            } else if !is_among(&self.text[name], FILECHECK_FUNCTIONS) {
                return Err("the functions are `add`, `sub`, `mul`, `div`, `min` and `max`");
            }
            self.open.push(Open::FirstArgument);
        }
    }

    fn read_number(&mut self) -> Read<()> {
        let rest = &self.text[self.at..];
        let is_part = |&(at, byte): &(usize, &u8)| byte.is_ascii_alphanumeric() || (at == 0 && b"-@".contains(byte));
        let word = &rest[..rest.iter().enumerate().take_while(is_part).count()];
        self.at += word.len();
        let is_valid = match word.strip_prefix(b"-").unwrap_or(word) {
            _ if word == b"@LINE" => true,
            [b'0', b'x' | b'X', digits @ ..] => is_number(digits, 16),
            [b'0', b'b' | b'B', digits @ ..] => is_number(digits, 2),
            [b'0', b'o', digits @ ..] | digits @ [b'0', ..] => is_number(digits, 8),
            digits => is_number(digits, 10),
        };
        if is_valid { Ok(()) } else { Err("an operand is a variable, a number or `@LINE`") }
    }

    /// Passes blanks, and then the byte if it comes next.
    fn accept(&mut self, byte: u8) -> bool {
        self.at = self.text.len() - self.text[self.at..].trim_ascii_start().len();
        let found = self.text.get(self.at) == Some(&byte);
        self.at += usize::from(found);
        found
    }
}
