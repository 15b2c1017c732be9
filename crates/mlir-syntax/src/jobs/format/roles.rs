//! Finds what each line is: the start of a statement, a continuation line, a comment and so on.
//!
//! The tree must have no error. The walk enters only nodes that hold a line break, since no other leaves a
//! bracket open.

use tree_sitter::Node;

use crate::text::lines::mark_len;
use crate::tree::syntax::{Kind, Step, Walk, kind};
use crate::{Document, Span};

/// The scanner counts a tab as this many columns too, so a line that is deeper here is deeper there.
pub(super) const TAB: usize = 2;

pub(super) struct Line {
    /// Without its line break, and without a byte-order mark.
    pub(super) span: Span,
    /// Without the blanks at either end.
    pub(super) text: Span,
    /// In columns.
    pub(super) indent: usize,
    pub(super) role: Role,
    /// Its end lies within a string or a dialect's `<...>`.
    pub(super) keeps_end: bool,
}

/// Regions are given by their place in [`Structure::regions`], and `None` is the top level.
#[derive(Clone, Copy)]
pub(super) enum Role {
    /// It starts an operation, an alias definition or the file's metadata.
    Statement(Option<usize>),
    Label(Option<usize>),
    RegionEnd(Option<usize>),
    Comment,
    Continuation(Continuation),
    Blank,
    /// It starts within a string, a dialect's `<...>` or a compiler's message, so its indent is not ours.
    Fixed,
}

/// A line of a statement after the first.
#[derive(Clone, Copy)]
pub(super) struct Continuation {
    /// The line on which the statement starts.
    pub(super) statement: usize,
    /// The innermost that is open where the line starts.
    pub(super) bracket: Option<Bracket>,
    /// It is the head of a region, as `case 2 {` is.
    pub(super) heads_region: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Bracket {
    pub(super) line: usize,
    /// Its line, or, if that line first closes brackets, the one which opened those.
    pub(super) head: usize,
    /// The offset after it.
    pub(super) end: usize,
}

pub(super) struct Region {
    /// The line on which its operation starts.
    pub(super) owner: usize,
    /// As for a bracket.
    pub(super) head: usize,
    /// The line that its `}` starts, or else the first that one of its statements or labels starts.
    pub(super) witness: Option<usize>,
}

/// The lines of a text with their roles, and its regions.
pub(super) struct Structure {
    pub(super) lines: Vec<Line>,
    pub(super) regions: Vec<Region>,
}

impl Structure {
    pub(super) fn of(document: &Document) -> Self {
        let structure = Self { lines: lines(document), regions: Vec::new() };
        let mut visitor = Visitor {
            text: document.text(),
            structure,
            reached: 0,
            head: 0,
            scope: Scope::default(),
            outer: Vec::new(),
        };
        let (mut walk, mut parents) = (Walk::new(document.root()), Vec::new());
        while let Some(step) = walk.next() {
            match step {
                Step::Enter(node) if visitor.visit(node, parents.last().copied()) => parents.push(kind(node)),
                Step::Enter(_) => walk.skip_children(),
                Step::Leave(_) => drop(parents.pop()),
            }
        }
        visitor.reach(usize::MAX);
        visitor.structure
    }
}

fn lines(document: &Document) -> Vec<Line> {
    let (all, index) = (document.text(), document.lines());
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let line = |mut span: Span| {
        if span.start == 0 {
            span.start = mark_len(all);
        }
        let start = span.start + all[span.clone()].iter().take_while(is_blank).count();
        let end = span.end - all[start..span.end].iter().rev().take_while(is_blank).count();
        let indent = all[span.start..start].iter().map(|&byte| if byte == b'\t' { TAB } else { 1 }).sum();
        Line { span, text: start..end, indent, role: Role::Fixed, keeps_end: false }
    };
    (1..).map_while(|number| index.span(number)).map(line).collect()
}

/// The top level, or a region that is open.
#[derive(Default)]
struct Scope {
    region: Option<usize>,
    /// The line on which its latest statement or label starts.
    statement: usize,
    brackets: Vec<Bracket>,
}

struct Visitor<'t> {
    text: &'t [u8],
    structure: Structure,
    /// How many lines have been reached. The walk is on the last of them.
    reached: usize,
    /// What [`Bracket::head`] would be for a bracket here.
    head: usize,
    scope: Scope,
    outer: Vec<Scope>,
}

impl Visitor<'_> {
    /// Returns whether to go into the node.
    fn visit(&mut self, node: Node, parent: Option<Kind>) -> bool {
        let (span, kind) = (node.byte_range(), kind(node));
        if self.text[span.clone()].trim_ascii_start().is_empty() {
            return false;
        }
        let is_whole = matches!(
            kind,
            Kind::DialectBody | Kind::String | Kind::CompilerMessage | Kind::DirectiveComment | Kind::PrettyLocation
        );
        let next_line = self.structure.lines[self.reached..].iter().find(|line| line.span.start > span.start);
        let has_break = next_line.is_some_and(|next| next.span.start < span.end);
        let enters =
            !is_whole && (has_break || matches!(kind, Kind::SourceFile | Kind::Block)) && node.child_count() > 0;
        match kind {
            Kind::Operation | Kind::AttributeAliasDefinition | Kind::TypeAliasDefinition | Kind::FileMetadata => {
                self.statement(span.start, Role::Statement);
            }
            Kind::BlockLabel => self.statement(span.start, Role::Label),
            kind if kind.is_comment() => _ = self.start(span.start, Role::Comment),
            Kind::CompilerMessage => self.pass(span, Role::Fixed),
            _ if enters => {}
            _ => self.token(node, parent),
        }
        enters
    }

    /// Moves to the line of a byte. Returns it if nothing on it has been visited yet.
    fn reach(&mut self, offset: usize) -> Option<usize> {
        let before = self.reached;
        while self.structure.lines.get(self.reached).is_some_and(|line| line.span.start <= offset) {
            self.structure.lines[self.reached].role = Role::Blank;
            self.head = self.reached;
            self.reached += 1;
        }
        (self.reached > before).then(|| self.line())
    }

    fn line(&self) -> usize {
        self.reached.saturating_sub(1)
    }

    /// Gives a role to the line of a byte, if that byte is the first on it. Returns the line then.
    fn start(&mut self, offset: usize, role: Role) -> Option<usize> {
        let line = self.reach(offset)?;
        self.structure.lines[line].role = role;
        Some(line)
    }

    /// Gives a role to each line that starts within a span.
    fn pass(&mut self, span: Span, role: Role) {
        self.start(span.start, role);
        while let Some(line) = self.structure.lines.get_mut(self.reached).filter(|line| line.span.start < span.end) {
            line.role = role;
            self.reached += 1;
        }
    }

    fn continuation(&self) -> Role {
        let (statement, bracket) = (self.scope.statement, self.scope.brackets.last().copied());
        Role::Continuation(Continuation { statement, bracket, heads_region: false })
    }

    fn statement(&mut self, offset: usize, role: fn(Option<usize>) -> Role) {
        let region = self.scope.region;
        let line = self.start(offset, role(region));
        if let Some(region) = region.map(|region| &mut self.structure.regions[region]) {
            region.witness = region.witness.or(line);
        }
        self.scope = Scope { region, statement: self.line(), brackets: Vec::new() };
    }

    /// A token, or a node that counts as one.
    fn token(&mut self, node: Node, parent: Option<Kind>) {
        let (span, kind) = (node.byte_range(), kind(node));
        let sign = if node.is_named() { b"" } else { &self.text[span.clone()] };
        if sign == b"}" && parent == Some(Kind::Region) {
            return self.close_region(span.start);
        }
        self.start(span.start, self.continuation());
        let line = self.line();
        match sign {
            b"{" if parent == Some(Kind::Region) => self.open_region(),
            b"(" | b"[" | b"{" | b"<" | b"{-#" => {
                self.scope.brackets.push(Bracket { line, head: self.head, end: span.end });
            }
            b")" | b"]" | b"}" | b">" | b"#-}" => self.head = self.scope.brackets.pop().map_or(self.head, |it| it.head),
            _ if kind == Kind::Region => self.mark_head(),
            _ if matches!(kind, Kind::ElementsPayload | Kind::DimensionList) => self.pass(span, self.continuation()),
            _ => {
                self.pass(span, Role::Fixed);
                let last = self.line();
                self.structure.lines[line..last].iter_mut().for_each(|line| line.keeps_end = true);
            }
        }
    }

    fn mark_head(&mut self) {
        if let Role::Continuation(head) = &mut self.structure.lines[self.head].role {
            head.heads_region = true;
        }
    }

    fn open_region(&mut self) {
        self.mark_head();
        let scope = Scope { region: Some(self.structure.regions.len()), statement: self.line(), ..Scope::default() };
        self.structure.regions.push(Region { owner: self.scope.statement, head: self.head, witness: None });
        self.outer.push(std::mem::replace(&mut self.scope, scope));
    }

    fn close_region(&mut self, offset: usize) {
        let line = self.start(offset, Role::RegionEnd(self.scope.region));
        if let Some(region) = self.scope.region.map(|region| &mut self.structure.regions[region]) {
            region.witness = line.or(region.witness);
            self.head = line.unwrap_or(region.head);
        }
        self.scope = self.outer.pop().unwrap_or_default();
    }
}
