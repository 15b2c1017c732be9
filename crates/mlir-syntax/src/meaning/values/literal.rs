//! Reads the literal of a constant from its text, since a large one is a single token.

use super::elements::Data;
use super::{ValueError, number};
use crate::text::quote::excerpt;
use crate::text::tokens::{gap_len, hex_digits, string_len, unquote};
use crate::{ElementType, NumberType, Span};

/// The bytes that a number or a boolean may hold. Weights are most of a model, so this is a table.
static IN_NUMBER: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0_u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-');
        byte += 1;
    }
    table
};

pub(super) struct Reader<'d> {
    /// The document's text, up to the end of the literal.
    text: &'d [u8],
    at: usize,
    ty: ElementType,
    pub(super) data: Data,
}

impl<'d> Reader<'d> {
    pub(super) fn new(text: &'d [u8], span: Span, ty: ElementType) -> Self {
        Self { text: &text[..span.end], at: span.start, ty, data: Data::new(ty) }
    }

    /// Reads one element, which has the shape `[]`, or nested lists of them.
    pub(super) fn read_nested(&mut self) -> Result<Vec<u64>, ValueError> {
        let mut shape: Vec<Option<u64>> = Vec::new();
        // The start and the length so far of each open list.
        let mut open: Vec<(usize, u64)> = Vec::new();
        let mut rank = None;
        loop {
            while self.accept(b'[') {
                open.push((self.at - 1, 0));
            }
            if *rank.get_or_insert(open.len()) != open.len() {
                return Err(self.fault("the lists are not all nested equally deep"));
            }
            shape.resize(open.len(), None);
            let mut item = open.last().is_none_or(|&(_, len)| len > 0) || self.peek() != Some(b']');
            if item {
                self.read_element()?;
            }
            loop {
                let Some((start, len)) = open.last_mut() else {
                    self.finish()?;
                    return Ok(shape.into_iter().flatten().collect());
                };
                *len += u64::from(item);
                if item && self.accept(b',') {
                    break;
                }
                let (start, len) = (*start, *len);
                self.expect(b']', "`,` or `]`")?;
                open.pop();
                let first = *shape[open.len()].get_or_insert(len);
                if first != len {
                    let message = format!("this list has {len} elements, and the first at its depth has {first}");
                    return Err(ValueError::invalid(start..self.at, message));
                }
                item = true;
            }
        }
    }

    /// Reads elements with commas between them and no brackets, and counts them.
    pub(super) fn read_flat(&mut self) -> Result<u64, ValueError> {
        let mut len = 0;
        while len == 0 || self.accept(b',') {
            self.read_element()?;
            len += 1;
        }
        self.finish().map(|()| len)
    }

    #[inline]
    fn read_element(&mut self) -> Result<(), ValueError> {
        match self.ty {
            ElementType::Number(number) => self.read_number(number),
            ElementType::Complex(part) => {
                self.expect(b'(', "a complex number, `(real, imaginary)`")?;
                self.read_number(part)?;
                self.expect(b',', "`,`")?;
                self.read_number(part)?;
                self.expect(b')', "`)`")
            }
            ElementType::String => self.read_string(),
        }
    }

    #[inline]
    fn read_number(&mut self, ty: NumberType) -> Result<(), ValueError> {
        let negative = self.accept(b'-');
        let start = self.at - usize::from(negative);
        self.peek();
        let rest = &self.text[self.at..];
        let len = rest.iter().position(|&byte| !IN_NUMBER[usize::from(byte)]).unwrap_or(rest.len());
        if len == 0 {
            return Err(self.unexpected(&format!("a value of type {ty}")));
        }
        self.at += len;
        number::push(&mut self.data.bytes, ty, negative, &rest[..len])
            .map_err(|message| ValueError::invalid(start..self.at, message))
    }

    fn read_string(&mut self) -> Result<(), ValueError> {
        self.expect(b'"', "a string, since the element type is not a number")?;
        let start = self.at - 1;
        self.at = start + string_len(&self.text[start..]);
        self.data.push(&unquote(&self.text[start..self.at]));
        Ok(())
    }

    #[inline]
    fn peek(&mut self) -> Option<u8> {
        if self.text.get(self.at).is_some_and(|&byte| byte <= b' ' || byte == b'/') {
            self.at += gap_len(&self.text[self.at..]);
        }
        self.text.get(self.at).copied()
    }

    #[inline]
    fn accept(&mut self, byte: u8) -> bool {
        let found = self.peek() == Some(byte);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, byte: u8, what: &str) -> Result<(), ValueError> {
        if self.accept(byte) { Ok(()) } else { Err(self.unexpected(what)) }
    }

    fn finish(&mut self) -> Result<(), ValueError> {
        if self.peek().is_none() { Ok(()) } else { Err(self.unexpected("`,` or the end of the constant")) }
    }

    fn unexpected(&self, what: &str) -> ValueError {
        let rest = &self.text[self.at..];
        let token = rest.iter().take(40).skip(1).take_while(|byte| !b",] \n".contains(byte)).count() + 1;
        match rest.get(..token) {
            Some(token) => self.fault(format!("expected {what}, found `{}`", excerpt(token))),
            None => self.fault(format!("expected {what}")),
        }
    }

    fn fault(&self, message: impl Into<String>) -> ValueError {
        ValueError::invalid(self.at..(self.at + 1).min(self.text.len()), message)
    }
}

/// The bytes of a string such as `"0x0102"`.
pub(super) fn hex(text: &[u8], span: Span) -> Result<Vec<u8>, ValueError> {
    let Some(digits) = hex_digits(&text[span.clone()]) else {
        return Err(ValueError::invalid(span, "numbers given as a string must be hex digits after `0x`"));
    };
    let decoded = const_hex::decode(digits).ok().filter(|bytes| 2 * bytes.len() == digits.len());
    decoded.ok_or_else(|| match digits.iter().position(|byte| !byte.is_ascii_hexdigit()) {
        Some(at) => ValueError::invalid(span.start + at + 3..span.start + at + 4, "this is not a hex digit"),
        None => ValueError::invalid(span, "the blob has an odd number of hex digits"),
    })
}
