//! The walk that finds where statements start, and which text does not count.

use foldhash::HashMap;
use memchr::memmem;
use tree_sitter::Node;

use super::Locations;
use super::key::hash;
use super::tables::Override;
use crate::text::lines::{comment_start, line_end, mark_len};
use crate::text::tokens::{gap_len, lossy, unquote};
use crate::tree::locations::Parent;
use crate::tree::syntax::{Kind, Step, Walk, kind};
use crate::{Document, Span, words};

/// What the text from a cut to the next is.
#[derive(Clone, Copy)]
pub(super) enum Stretch {
    /// The start of an operation, by its place in [`Cuts::names`].
    Operation(u32),
    Alias,
    Other,
}

/// Where an operation lies. `name` is its place in [`Cuts::names`].
pub(super) struct OperationSpan {
    pub(super) span: Span,
    pub(super) name: u32,
    pub(super) has_region: bool,
    /// Its `loc(...)`.
    pub(super) location: Option<Span>,
}

/// What one walk of a tree finds.
#[derive(Default)]
pub(super) struct Cuts {
    pub(super) cuts: Vec<(usize, Stretch)>,
    pub(super) overrides: Vec<(Span, Override)>,
    pub(super) operations: Vec<OperationSpan>,
    pub(super) names: Vec<Box<str>>,
}

impl Cuts {
    pub(super) fn of(document: &Document, locations: Locations) -> Self {
        let text = document.text();
        let slashes = memmem::find_iter(text, "//").collect();
        let (found, name_places, ancestors, open) = Default::default();
        let mut cutter = Cutter { text, locations, slashes, found, name_places, ancestors, open };
        cutter.cut(mark_len(text), Stretch::Other);
        let mut walk = Walk::new(document.root());
        while let Some(step) = walk.next() {
            match step {
                Step::Enter(node) if cutter.enter(node) => cutter.ancestors.push(Parent::new(kind(node))),
                Step::Enter(_) => walk.skip_children(),
                Step::Leave(node) => cutter.leave(node),
            }
        }
        cutter.cut(text.len(), Stretch::Other);
        cutter.found
    }
}

struct Cutter<'d> {
    text: &'d [u8],
    locations: Locations,
    /// Where a comment may start.
    slashes: Vec<usize>,
    found: Cuts,
    name_places: HashMap<Box<str>, u32>,
    ancestors: Vec<Parent<'d>>,
    /// The operations that the walk is in.
    open: Vec<usize>,
}

impl<'d> Cutter<'d> {
    /// Returns whether to go on to the node's children.
    fn enter(&mut self, node: Node<'d>) -> bool {
        let (span, kind) = (node.byte_range(), kind(node));
        let is_location = self.ancestors.last_mut().is_some_and(|parent| parent.is_trailing_location(node));
        let is_in_operation = self.ancestors.last().is_some_and(|parent| parent.kind == Kind::Operation);
        if let Some(&operation) =
            self.open.last().filter(|_| is_in_operation && (is_location || kind == Kind::PrettyLocation))
        {
            self.found.operations[operation].location = Some(span.clone());
        }
        let is_ignored = kind.is_comment()
            || kind == Kind::CompilerMessage
            || ((is_location || kind == Kind::PrettyLocation) && self.locations == Locations::Ignored);
        if is_ignored {
            self.found.overrides.push((span, Override::Nothing));
            return false;
        }
        if kind == Kind::ElementsPayload && self.may_hold_comment(&span) {
            self.pass_over_comments(span.clone());
        }
        if span.is_empty() || node.child_count() == 0 {
            return false;
        }
        match kind {
            Kind::Operation => return self.enter_operation(node),
            Kind::Region => self.enter_region(node),
            Kind::AttributeAliasDefinition | Kind::TypeAliasDefinition => self.cut(span.start, Stretch::Alias),
            Kind::BlockLabel | Kind::FileMetadata => self.cut(span.start, Stretch::Other),
            Kind::SourceFile | Kind::Block | Kind::Error => {}
            _ => {
                return self.may_hold_comment(&span)
                    || kind == Kind::Argument
                    || holds_code(kind) && !self.is_plain(span);
            }
        }
        true
    }

    /// A long list of numbers is one token, with any comments in it.
    fn pass_over_comments(&mut self, mut rest: Span) {
        while let Some(len) = comment_start(&self.text[rest.clone()]) {
            let comment = rest.start + len..line_end(self.text, rest.start + len).min(rest.end);
            rest.start = comment.end;
            self.found.overrides.push((comment, Override::Nothing));
        }
    }

    fn leave(&mut self, node: Node) {
        match self.ancestors.pop().map(|parent| parent.kind) {
            Some(Kind::Operation) => {
                self.open.pop();
                self.cut(node.end_byte(), Stretch::Other);
            }
            Some(Kind::AttributeAliasDefinition | Kind::TypeAliasDefinition) => {
                self.cut(node.end_byte(), Stretch::Other)
            }
            _ => {}
        }
    }

    fn enter_operation(&mut self, node: Node) -> bool {
        let span = node.byte_range();
        let written = node.child_by_field_name("name").map_or(span.start..span.start, |name| name.byte_range());
        let name = self.full_name(written.clone());
        self.cut(span.start, Stretch::Operation(name));
        let results = span.start..span.start + self.text[span.start..written.start].trim_ascii_end().len();
        self.found.overrides.push((results, Override::Results));
        self.found.overrides.push((written, Override::Word(hash(&*self.found.names[name as usize]))));
        self.open.push(self.found.operations.len());
        self.found.operations.push(OperationSpan { span, name, has_region: false, location: None });
        true
    }

    /// The text after a region's last operation starts a statement, so only its `{` needs a cut.
    fn enter_region(&mut self, node: Node) {
        if let Some(&operation) = self.open.last() {
            self.found.operations[operation].has_region = true;
        }
        // `{}` is one statement, since a tree may take it for a dictionary in another layout.
        let inside = &self.text[node.start_byte() + 1..node.end_byte()];
        if inside.get(gap_len(inside)) != Some(&b'}') {
            self.cut(node.start_byte() + 1, Stretch::Other);
        }
    }

    /// A name without a dialect has that of the operation around it. The printer spells one
    /// operation `module` or `builtin.module`, by where it stands.
    fn full_name(&mut self, written: Span) -> u32 {
        let written = &self.text[written];
        let mut name = lossy(unquote(written));
        if !name.contains('.') && !written.starts_with(b"\"") {
            let outer = self.open.last().filter(|_| !words::is_among(written, words::BUILTIN_MODULES));
            let outer = outer.map(|&outer| &*self.found.names[self.found.operations[outer].name as usize]);
            name = format!("{}.{name}", outer.map_or("builtin", super::dialect_of)).into();
        }
        if let Some(&place) = self.name_places.get(&*name) {
            return place;
        }
        let place = self.found.names.len() as u32;
        self.name_places.insert(name.as_ref().into(), place);
        self.found.names.push(name.into());
        place
    }

    fn cut(&mut self, at: usize, stretch: Stretch) {
        let earlier = self.found.cuts.pop_if(|(last, _)| *last >= at);
        self.found.cuts.push((earlier.map_or(at, |(last, _)| last), stretch));
    }

    fn may_hold_comment(&self, span: &Span) -> bool {
        self.slashes.get(self.slashes.partition_point(|&at| at < span.start)).is_some_and(|&at| at < span.end)
    }

    /// Whether it can hold no region, `loc(...)` or list of arguments. Reading a short text is quicker than walking it.
    fn is_plain(&self, span: Span) -> bool {
        let text = &self.text[span];
        text.len() < 512 && !text.iter().any(|byte| b"{(".contains(byte))
    }
}

/// Whether regions and the locations of operations and arguments may be among its children.
fn holds_code(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        SourceFile
            | Error
            | Operation
            | CustomBody
            | RegionList
            | Region
            | Block
            | BlockLabel
            | ArgumentList
            | Argument
            | ParenGroup
            | SquareGroup
            | AngleGroup
            | BraceGroup
    )
}
