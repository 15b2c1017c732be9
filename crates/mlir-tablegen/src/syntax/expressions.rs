//! The parser's rules for values and types.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::{ClassUse, Expr, Named, Operator};

impl<'a> Parser<'a, '_> {
    /// One or more items, with commas between them.
    pub fn separated<T: Copy>(&mut self, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<&'a [T]> {
        let mut items = vec![item(self)?];
        while self.eat_mark(b',') {
            items.push(item(self)?);
        }
        Ok(self.arena.alloc_slice_copy(&items))
    }

    /// Any number of items, and the bracket that closes them. A colon parts the pairs of `!cond`.
    pub fn list<T: Copy>(&mut self, closer: u8, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<&'a [T]> {
        let mut items = Vec::new();
        while !self.eat_mark(closer) {
            items.push(item(self)?);
            if !self.eat_mark(b',') && !self.eat_mark(b':') {
                self.expect(closer)?;
                break;
            }
        }
        Ok(self.arena.alloc_slice_copy(&items))
    }

    /// A type's outermost name: `list` for `list<int>`.
    pub fn ty(&mut self) -> Parsed<&'a str> {
        let name = self.name()?;
        if self.eat_mark(b'<') {
            self.nested(|parser| if name == "bits" { parser.value().map(drop) } else { parser.ty().map(drop) })?;
            self.expect(b'>')?;
        }
        Ok(name)
    }

    pub fn class_use(&mut self) -> Parsed<ClassUse<'a>> {
        let name = self.name()?;
        let arguments = if self.eat_mark(b'<') { self.list(b'>', Self::argument)? } else { &[] };
        Ok(ClassUse { name, arguments })
    }

    fn argument(&mut self) -> Parsed<Named<'a>> {
        let name = if self.peek(1) == Token::Punctuation(b'=') { (self.name()?, self.advance()).0 } else { "" };
        Ok(Named { name, value: self.value()? })
    }

    /// The name after `def`, if there is one.
    pub fn record_name(&mut self) -> Parsed<Option<Expr<'a>>> {
        match self.peek(0) {
            Token::Punctuation(b':' | b';' | b'{') => Ok(None),
            _ => self.value().map(Some),
        }
    }

    /// What a `foreach` runs through, as a list in which a range stands for its numbers.
    pub fn iterated(&mut self) -> Parsed<Expr<'a>> {
        if self.eat_mark(b'{') { self.list(b'}', Self::range).map(Expr::List) } else { self.range() }
    }

    /// `1...4`, its older spelling `1-4`, or any value.
    pub fn range(&mut self) -> Parsed<Expr<'a>> {
        let first = self.value()?;
        if self.eat(Token::Ellipsis) || self.eat_mark(b'-') {
            return Ok(Expr::Range(self.arena.alloc(first), self.arena.alloc(self.value()?)));
        }
        Ok(first)
    }

    pub fn value(&mut self) -> Parsed<Expr<'a>> {
        self.nested(Self::pasted)
    }

    fn pasted(&mut self) -> Parsed<Expr<'a>> {
        let first = self.suffixed()?;
        if self.peek(0) != Token::Punctuation(b'#') {
            return Ok(first);
        }
        let mut parts = vec![first];
        while self.eat_mark(b'#') && !matches!(self.peek(0), Token::Punctuation(b':' | b';' | b'{')) {
            parts.push(self.suffixed()?);
        }
        Ok(Expr::Paste(self.arena.alloc_slice_copy(&parts)))
    }

    fn suffixed(&mut self) -> Parsed<Expr<'a>> {
        let mut value = self.simple()?;
        loop {
            value = if self.eat_mark(b'.') {
                Expr::Field(self.arena.alloc(value), self.name()?)
            } else if self.eat_mark(b'[') {
                Expr::Index(self.arena.alloc(value), self.list(b']', Self::range)?)
            } else if self.is_at_bits() && self.eat_mark(b'{') {
                self.list(b'}', Self::range).map(|_| Expr::Unknown)?
            } else {
                return Ok(value);
            };
        }
    }

    /// Whether a brace here would pick bits, as in `x{3-0}`, and not open the body of `def x`.
    fn is_at_bits(&self) -> bool {
        matches!(
            (self.peek(1), self.peek(2)),
            (Token::Int(_) | Token::Bang(_), _)
                | (Token::Word(_), Token::Ellipsis | Token::Punctuation(b'}' | b'-' | b',' | b'.'))
        )
    }

    fn simple(&mut self) -> Parsed<Expr<'a>> {
        let value = match (self.peek(0), self.peek(1)) {
            (Token::Word("true"), _) => Expr::Int(1),
            (Token::Word("false"), _) => Expr::Int(0),
            (Token::Word(name), Token::Punctuation(b'<')) => {
                self.is_recursive |= name == self.class;
                return Ok(Expr::Instance(self.arena.alloc(self.class_use()?)));
            }
            (Token::Word(_), _) => return self.name().map(Expr::Name).map_err(|_| self.expected("a value")),
            (Token::Int(number), _) => Expr::Int(number),
            (Token::Punctuation(sign @ (b'-' | b'+')), Token::Int(number)) => {
                self.advance();
                Expr::Int(if sign == b'-' { number.wrapping_neg() } else { number })
            }
            (Token::Text(_), Token::Text(_)) => {
                let mut joined = String::new();
                while let Token::Text(text) = self.peek(0) {
                    joined += text;
                    self.advance();
                }
                return Ok(Expr::Text(self.arena.alloc_str(&joined)));
            }
            (Token::Text(text), _) => Expr::Text(text),
            (Token::Punctuation(b'?'), _) => Expr::Unset,
            (Token::Punctuation(opener @ (b'[' | b'(' | b'{')), _) => {
                self.advance();
                return self.bracketed(opener);
            }
            (Token::Bang(name), _) => {
                self.advance();
                let ty = if self.eat_mark(b'<') { (self.ty()?, self.expect(b'>')?).0 } else { "" };
                self.expect(b'(')?;
                let operands = self.list(b')', Self::value)?;
                return Ok(Expr::Operator(self.arena.alloc(Operator { name, ty, operands })));
            }
            _ => return Err(self.expected("a value")),
        };
        self.advance();
        Ok(value)
    }

    fn bracketed(&mut self, opener: u8) -> Parsed<Expr<'a>> {
        match opener {
            b'[' => {
                let items = self.list(b']', Self::value)?;
                if self.eat_mark(b'<') {
                    self.ty()?;
                    self.expect(b'>')?;
                }
                Ok(Expr::List(items))
            }
            b'(' => {
                let operator = self.dag_argument()?.value;
                Ok(Expr::Dag(self.arena.alloc(operator), self.list(b')', Self::dag_argument)?))
            }
            _ => self.list(b'}', Self::value).map(|_| Expr::Unknown),
        }
    }

    /// `I32:$a`, `I32` or `$a`
    fn dag_argument(&mut self) -> Parsed<Named<'a>> {
        let mut value = Expr::Unset;
        if !matches!(self.peek(0), Token::Variable(_)) {
            value = self.value()?;
            if !self.eat_mark(b':') {
                return Ok(Named { name: "", value });
            }
        }
        let Token::Variable(name) = self.peek(0) else { return Err(self.expected("a `$name`")) };
        self.advance();
        Ok(Named { name, value })
    }
}
