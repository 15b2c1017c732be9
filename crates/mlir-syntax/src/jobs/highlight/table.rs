//! A query as a table, which gives the capture of a node from its kind.
//!
//! tree-sitter's query engine takes longer than the parse, stops at 65,535 levels, and is quadratic on
//! some deep trees. Our queries need none of its power: each pattern is a node kind, perhaps under a
//! parent and a field, perhaps with `#eq?` or `#any-of?`. A test compares the two on every example.

use std::iter::Peekable;

use tree_sitter::{Language, TreeCursor};

#[derive(Clone)]
struct Rule {
    parent: Option<u16>,
    field: Option<u16>,
    /// If there are any, the node's text must be one of them.
    texts: Vec<&'static str>,
    capture: usize,
}

pub(super) struct Table {
    pub(super) captures: Vec<&'static str>,
    /// By node kind, in the order of the query.
    rules: Vec<Vec<Rule>>,
}

impl Table {
    /// Panics on a pattern of any other shape, which the tests would show.
    pub(super) fn new(language: &Language, query: &'static str) -> Self {
        let mut reader = Reader { language, tokens: tokens(query).peekable(), captures: Vec::new(), found: Vec::new() };
        let mut rules = vec![Vec::new(); language.node_kind_count()];
        while reader.tokens.peek().is_some() {
            reader.item(None, None);
            reader.found.drain(..).for_each(|(kind, rule)| rules[usize::from(kind)].push(rule));
        }
        Self { captures: reader.captures, rules }
    }

    /// The index of the capture of the cursor's node. The last pattern wins.
    #[inline]
    pub(super) fn get(&self, cursor: &TreeCursor, kind: u16, parent: u16, text: &[u8]) -> Option<usize> {
        let applies = |rule: &&Rule| {
            rule.parent.is_none_or(|wanted| wanted == parent)
                && rule.field.is_none_or(|wanted| cursor.field_id().is_some_and(|field| field.get() == wanted))
                && (rule.texts.is_empty() || rule.texts.iter().any(|wanted| wanted.as_bytes() == text))
        };
        self.rules.get(usize::from(kind))?.iter().rev().find(applies).map(|rule| rule.capture)
    }
}

fn tokens(mut rest: &'static str) -> impl Iterator<Item = &'static str> {
    std::iter::from_fn(move || {
        while let Some(comment) = rest.trim_start().strip_prefix(';') {
            rest = comment.split_once('\n').map_or("", |(_, after)| after);
        }
        rest = rest.trim_start();
        let len = match rest.chars().next()? {
            '(' | ')' | '[' | ']' => 1,
            '"' => crate::text::tokens::string_len(rest.as_bytes()),
            _ => rest.find(|c: char| c.is_whitespace() || "()[]".contains(c)).unwrap_or(rest.len()),
        };
        let token;
        (token, rest) = rest.split_at(len);
        Some(token)
    })
}

struct Reader<'l, T: Iterator> {
    language: &'l Language,
    tokens: Peekable<T>,
    captures: Vec<&'static str>,
    /// The rules of the pattern that is being read, each with its node kind.
    found: Vec<(u16, Rule)>,
}

impl<T: Iterator<Item = &'static str>> Reader<'_, T> {
    /// Reads a node, a choice or a group, and any capture after it. Gives the kinds that it may match.
    fn item(&mut self, parent: Option<u16>, field: Option<u16>) -> Vec<u16> {
        let mut kinds = Vec::new();
        match self.next() {
            "[" => {
                while !self.accept("]") {
                    kinds.extend(self.item(parent, field));
                }
            }
            "(" => match self.tokens.next_if(|token| !token.starts_with(['(', '[', '"'])) {
                Some("#eq?" | "#any-of?") => self.predicate(),
                Some(name) => kinds.push(self.node(name)),
                None => {
                    while !self.accept(")") {
                        kinds.extend(self.item(parent, field));
                    }
                }
            },
            token => kinds.push(self.kind(token.trim_matches('"'), false)),
        }
        while let Some(name) = self.tokens.next_if(|token| token.starts_with('@')) {
            let rule = Rule { parent, field, texts: Vec::new(), capture: self.capture(name) };
            self.found.extend(kinds.iter().map(|&kind| (kind, rule.clone())));
        }
        kinds
    }

    /// From after its name. A child that is not captured is not required.
    fn node(&mut self, name: &str) -> u16 {
        let kind = self.kind(name, true);
        while !self.accept(")") {
            let field = self.tokens.next_if(|token| token.ends_with(':'));
            let field = field.and_then(|name| self.language.field_id_for_name(name.trim_end_matches(':')));
            self.item(Some(kind), field.map(u16::from));
        }
        kind
    }

    fn predicate(&mut self) {
        let name = self.next();
        let capture = self.capture(name);
        while !self.accept(")") {
            let text = self.next().trim_matches('"');
            let rules = self.found.iter_mut().filter(|(_, rule)| rule.capture == capture);
            rules.for_each(|(_, rule)| rule.texts.push(text));
        }
    }

    fn kind(&self, name: &str, is_named: bool) -> u16 {
        let kind = self.language.id_for_node_kind(name, is_named);
        assert!(kind != 0 && !self.language.node_kind_is_supertype(kind), "`{name}` is no plain node kind");
        kind
    }

    fn capture(&mut self, name: &'static str) -> usize {
        self.captures.iter().position(|known| *known == &name[1..]).unwrap_or_else(|| {
            self.captures.push(&name[1..]);
            self.captures.len() - 1
        })
    }

    fn next(&mut self) -> &'static str {
        self.tokens.next().expect("the query closes its brackets")
    }

    fn accept(&mut self, token: &str) -> bool {
        self.tokens.next_if_eq(&token).is_some()
    }
}
