//! Statements and bodies. A fault costs the field or the statement that it stands in, and no more.

use bumpalo::Bump;
use foldhash::HashSet;

use super::lexer::Token;
use super::{Body, Class, ClassUse, Expr, Fault, Field, Mode, Multiclass, Named, Statement, StatementKind};

/// How deep brackets and blocks may nest. The parser recurses that far.
const DEEPEST: usize = 200;

pub type Parsed<T> = Result<T, Fault>;

pub fn parse<'a>(tokens: &[(usize, Token<'a>)], arena: &'a Bump, faults: &mut Vec<Fault>) -> &'a [Statement<'a>] {
    Parser { tokens, arena, faults, depth: 0, classes: HashSet::default(), class: "", is_recursive: false }
        .statements(Token::End)
}

pub struct Parser<'a, 'p> {
    /// Those still to be read. `End` is never taken off.
    tokens: &'p [(usize, Token<'a>)],
    pub arena: &'a Bump,
    faults: &'p mut Vec<Fault>,
    depth: usize,
    classes: HashSet<&'a str>,
    /// The class that is being read, and whether it has named itself.
    pub class: &'a str,
    pub is_recursive: bool,
}

impl<'a> Parser<'a, '_> {
    pub fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens.get(ahead).map_or(Token::End, |&(_, token)| token)
    }

    pub fn advance(&mut self) {
        self.tokens = &self.tokens[usize::from(self.tokens.len() > 1)..];
    }

    pub fn eat(&mut self, token: Token) -> bool {
        let is_next = self.peek(0) == token;
        if is_next {
            self.advance();
        }
        is_next
    }

    pub fn eat_mark(&mut self, mark: u8) -> bool {
        self.eat(Token::Punctuation(mark))
    }

    pub fn expected(&self, what: &str) -> Fault {
        Fault { at: self.tokens[0].0, message: format!("expected {what}") }
    }

    pub fn expect(&mut self, mark: u8) -> Parsed<()> {
        if self.eat_mark(mark) { Ok(()) } else { Err(self.expected(&format!("`{}`", char::from(mark)))) }
    }

    fn keyword(&mut self, word: &str) -> Parsed<()> {
        if self.eat(Token::Word(word)) { Ok(()) } else { Err(self.expected(&format!("`{word}`"))) }
    }

    pub fn name(&mut self) -> Parsed<&'a str> {
        match self.peek(0) {
            Token::Word(name) if !self.is_at_statement() => {
                self.advance();
                Ok(name)
            }
            _ => Err(self.expected("a name")),
        }
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return Err(Fault { at: self.tokens[0].0, message: format!("this nests more than {DEEPEST} deep") });
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Whether the next token can start a statement, and nothing in a body.
    fn is_at_record(&self) -> bool {
        let keyword = matches!(self.peek(0), Token::Word("class" | "multiclass" | "def" | "defm" | "defset"));
        keyword || matches!(self.peek(0), Token::Word("foreach") | Token::Include(_) | Token::End)
    }

    fn is_at_statement(&self) -> bool {
        self.is_at_record() || matches!(self.peek(0), Token::Word("let" | "defvar"))
    }

    fn statements(&mut self, closer: Token) -> &'a [Statement<'a>] {
        let mut statements = Vec::new();
        while self.peek(0) != closer && self.peek(0) != Token::End {
            let left = self.tokens.len();
            match self.statement() {
                Ok(statement) => statements.extend(statement),
                Err(fault) => {
                    self.faults.push(fault);
                    if self.tokens.len() == left {
                        self.advance();
                    }
                    while !self.is_at_record() {
                        self.advance();
                    }
                }
            }
        }
        self.arena.alloc_slice_copy(&statements)
    }

    /// One statement, or several in braces.
    fn block(&mut self) -> Parsed<&'a [Statement<'a>]> {
        self.nested(|parser| {
            if !parser.eat_mark(b'{') {
                return Ok(&*parser.arena.alloc_slice_copy(parser.statement()?.as_slice()));
            }
            let statements = parser.statements(Token::Punctuation(b'}'));
            parser.expect(b'}').unwrap_or_else(|fault| parser.faults.push(fault));
            Ok(statements)
        })
    }

    fn statement(&mut self) -> Parsed<Option<Statement<'a>>> {
        let (mut at, token) = self.tokens[0];
        self.advance();
        if let (Token::Word("def" | "defm"), (name_at, Token::Word(_))) = (token, self.tokens[0]) {
            at = name_at;
        }
        let kind = match token {
            Token::Include(file) => StatementKind::Include(file),
            Token::Word("class") => {
                let (name, parameters) = (self.name()?, self.parameters()?);
                (self.class, self.is_recursive) = (name, !self.classes.insert(name));
                let body = self.body()?;
                StatementKind::Class(self.arena.alloc(Class {
                    name,
                    parameters,
                    body,
                    is_recursive: self.is_recursive,
                }))
            }
            Token::Word("multiclass") => {
                let (name, parameters, parents) = (self.name()?, self.parameters()?, self.parents()?);
                let statements = if self.eat_mark(b';') { &[] } else { self.block()? };
                StatementKind::Multiclass(self.arena.alloc(Multiclass { name, parameters, parents, statements }))
            }
            Token::Word("def") => StatementKind::Def(self.record_name()?, self.body()?),
            Token::Word("defm") => StatementKind::Defm(self.record_name()?, self.parents()?),
            Token::Word("defset") => {
                let (_, name, ()) = (self.ty()?, self.name()?, self.expect(b'=')?);
                StatementKind::Defset(name, self.block()?)
            }
            Token::Word("defvar") => StatementKind::Defvar(self.variable()?),
            Token::Word("foreach") => {
                let (name, (), value, ()) = (self.name()?, self.expect(b'=')?, self.iterated()?, self.keyword("in")?);
                StatementKind::Foreach(Named { name, value }, self.block()?)
            }
            Token::Word("if") => {
                let (condition, (), then) = (self.value()?, self.keyword("then")?, self.block()?);
                StatementKind::If(condition, then, if self.eat(Token::Word("else")) { self.block()? } else { &[] })
            }
            Token::Word("let") => {
                let fields = self.separated(Self::assignment)?;
                self.keyword("in")?;
                StatementKind::Let(fields, self.block()?)
            }
            Token::Word("assert" | "dump" | "deftype") => return self.skip_item().map(|()| None),
            Token::Punctuation(b';') => return Ok(None),
            _ => return Err(Fault { at, message: "expected `def`, `class` or another statement".into() }),
        };
        if matches!(kind, StatementKind::Defm(..) | StatementKind::Defvar(_)) {
            self.expect(b';').unwrap_or_else(|fault| self.faults.push(fault));
        }
        Ok(Some(Statement { at, kind }))
    }

    fn skip_item(&mut self) -> Parsed<()> {
        while !self.is_at_statement() && !matches!(self.peek(0), Token::Punctuation(b';')) {
            self.advance();
        }
        self.expect(b';')
    }

    fn parameters(&mut self) -> Parsed<&'a [Named<'a>]> {
        if !self.eat_mark(b'<') {
            return Ok(&[]);
        }
        self.list(b'>', Self::declaration)
    }

    fn parents(&mut self) -> Parsed<&'a [ClassUse<'a>]> {
        if self.eat_mark(b':') { self.separated(Self::class_use) } else { Ok(&[]) }
    }

    /// `string name`, or `string name = value`
    fn declaration(&mut self) -> Parsed<Named<'a>> {
        let (_, name) = (self.ty()?, self.name()?);
        Ok(Named { name, value: if self.eat_mark(b'=') { self.value()? } else { Expr::Unset } })
    }

    fn variable(&mut self) -> Parsed<Named<'a>> {
        let (name, (), value) = (self.name()?, self.expect(b'=')?, self.value()?);
        Ok(Named { name, value })
    }

    /// What follows `let`.
    fn assignment(&mut self) -> Parsed<Field<'a>> {
        let mode = match (self.peek(0), self.peek(1)) {
            (Token::Word("append"), Token::Word(_)) => Mode::Append,
            (Token::Word("prepend"), Token::Word(_)) => Mode::Prepend,
            _ => Mode::Replace,
        };
        if mode != Mode::Replace {
            self.advance();
        }
        let name = self.name()?;
        let sets_bits = self.eat_mark(b'{') && self.list(b'}', Self::range).map(|_| true)?;
        let ((), value) = (self.expect(b'=')?, self.value()?);
        Ok(Field { name, value: if sets_bits { Expr::Unknown } else { value }, mode })
    }

    fn body(&mut self) -> Parsed<Body<'a>> {
        let parents = self.parents()?;
        let (mut variables, mut fields) = (Vec::new(), Vec::new());
        if self.eat_mark(b'{') {
            while !self.eat_mark(b'}') {
                if self.is_at_record() {
                    self.faults.push(self.expected("`}`"));
                    break;
                }
                if let Err(fault) = self.item(&mut variables, &mut fields) {
                    self.faults.push(fault);
                    while !self.is_at_statement() && self.peek(0) != Token::Punctuation(b'}') && !self.eat_mark(b';') {
                        self.advance();
                    }
                }
            }
        } else if !self.eat_mark(b';') {
            self.faults.push(self.expected("`{` or `;`"));
        }
        let (variables, fields) = (self.arena.alloc_slice_copy(&variables), self.arena.alloc_slice_copy(&fields));
        Ok(Body { parents, variables, fields })
    }

    fn item(&mut self, variables: &mut Vec<Named<'a>>, fields: &mut Vec<Field<'a>>) -> Parsed<()> {
        if self.eat(Token::Word("let")) {
            // If the value is broken, the field is unknown: it must not keep what it inherited.
            let broken = if let Token::Word(name) = self.peek(0) { name } else { "" };
            let broken = Field { name: broken, value: Expr::Unknown, mode: Mode::Replace };
            let field = self.assignment().inspect_err(|_| fields.push(broken))?;
            fields.push(field);
        } else if self.eat(Token::Word("defvar")) {
            variables.push(self.variable()?);
        } else if matches!(self.peek(0), Token::Word("assert" | "dump")) {
            return self.skip_item();
        } else {
            self.eat(Token::Word("field"));
            let Named { name, value } = self.declaration()?;
            fields.push(Field { name, value, mode: Mode::Replace });
        }
        self.expect(b';')
    }
}
