//! The walk that finds names and their scopes.

mod occurrences;
mod pieces;

use std::mem;

use foldhash::{HashMap, HashSet};
use tree_sitter::Node;

use super::index::{Id, Index, Role, Scope, ScopeKind, SymbolEntry};
use super::symbols::{Symbols, Table};
use super::values::Values;
use crate::syntax::{Kind, Step, Walk, children, kind};
use crate::{Document, NameKind, Span, SymbolKind};

impl Index {
    pub(crate) fn new(document: &Document) -> Self {
        let mut resolver = Resolver::new(document.text());
        let mut walk = Walk::new(document.root());
        resolver.start_piece(0);
        while let Some(step) = walk.next() {
            match step {
                Step::Enter(node) if resolver.enter(node) => resolver.ancestors.push(kind(node)),
                Step::Enter(_) => walk.skip_children(),
                Step::Leave(node) => resolver.leave(node),
            }
        }
        resolver.end_piece(document.text().len());
        let mut index = resolver.index;
        index.entries.link_uses();
        index.symbols.sort_by_key(|symbol| symbol.span.start);
        index
    }
}

/// An operation that the walk is in.
#[derive(Default)]
struct Frame {
    span: Span,
    name: Span,
    generic: bool,
    table: Table,
    /// The nearest `builtin.module`, itself included, and the nearest around it.
    modules: [Table; 2],
    /// It lies in code: within a function, or an operation with results.
    in_function: bool,
    results: Vec<Id>,
    /// What its header has declared and used since its last region.
    arguments: Vec<Id>,
    unbound_uses: Vec<Id>,
    header_from: usize,
    header_scopes: usize,
    members_from: usize,
    symbol: Option<Id>,
    has_signature: bool,
    has_region: bool,
    /// Its region follows its symbol directly, or holds symbols.
    is_namespace: bool,
}

/// What is known of the text since the last split marker.
struct Piece<'d> {
    values: Values<'d>,
    symbols: Symbols<'d>,
    /// Blocks by their region, and aliases by their piece.
    flat: HashMap<(u32, &'d [u8]), Id>,
    /// A use that is a definition after all if nothing else defines it, and how far it would reach.
    candidates: HashMap<Id, usize>,
    /// Uses that need no definition, and the names that broken text may have defined.
    excused: HashSet<Id>,
    in_errors: HashSet<&'d [u8]>,
    unbalanced: bool,
    table: Table,
}

impl<'d> Piece<'d> {
    fn new(text: &'d [u8], table: Table) -> Self {
        let (flat, candidates, excused, in_errors) = Default::default();
        let (values, symbols) = (Values::new(text), Symbols::new(text));
        Self { values, symbols, flat, candidates, excused, in_errors, unbalanced: false, table }
    }
}

struct Resolver<'d> {
    text: &'d [u8],
    index: Index,
    piece: Piece<'d>,
    ancestors: Vec<Kind>,
    frames: Vec<Frame>,
    /// The piece and the open regions.
    regions: Vec<u32>,
    tables: Table,
    dialect_bodies: usize,
    /// Where the last outermost ERROR ends.
    error_end: usize,
}

impl<'d> Resolver<'d> {
    fn new(text: &'d [u8]) -> Self {
        let (index, ancestors, frames, regions) = Default::default();
        Self {
            text,
            index,
            piece: Piece::new(text, 0),
            ancestors,
            frames,
            regions,
            tables: 0,
            dialect_bodies: 0,
            error_end: 0,
        }
    }

    /// Returns whether to go on to the node's children.
    fn enter(&mut self, node: Node) -> bool {
        if node.is_missing() {
            return false;
        }
        match kind(node) {
            Kind::Other | Kind::IntegerType | Kind::FloatType | Kind::Integer if node.child_count() == 0 => {
                return false;
            }
            Kind::Operation => self.enter_operation(node),
            Kind::CustomName | Kind::GenericName => self.name_operation(node),
            Kind::Region => self.enter_region(node),
            Kind::ResultName => self.result(node),
            Kind::ArgumentName => self.argument(node),
            Kind::ValueUse => self.value_use(node),
            Kind::ResultNumber | Kind::ResultCount => self.number(node),
            Kind::BlockName => self.flat_name(node, NameKind::Block, Role::Definition),
            Kind::BlockUse => self.flat_name(node, NameKind::Block, Role::Use),
            Kind::AttributeAliasName => self.flat_name(node, NameKind::AttributeAlias, Role::Definition),
            Kind::AttributeAlias => self.flat_name(node, NameKind::AttributeAlias, Role::Use),
            Kind::TypeAliasName => self.flat_name(node, NameKind::TypeAlias, Role::Definition),
            Kind::TypeAlias => self.flat_name(node, NameKind::TypeAlias, Role::Use),
            Kind::SymbolName => self.symbol_name(node.byte_range()),
            Kind::SymbolUse => self.symbol_use(node),
            Kind::NamedAttribute if self.names_symbol(node) => return false,
            Kind::ArgumentList => self.signature(node),
            Kind::ResourceGroup => self.resources(node),
            Kind::DialectBody => self.dialect_bodies += 1,
            Kind::Error => self.error(node),
            Kind::SplitMarker | Kind::DumpHeader if self.frames.is_empty() => {
                self.end_piece(node.start_byte());
                self.start_piece(node.end_byte());
            }
            Kind::DirectiveComment | Kind::ElementList | Kind::AffineMap | Kind::AffineSet => return false,
            // Most types and brackets hold no name, and reading their text is quicker than walking them.
            Kind::TensorType
            | Kind::MemrefType
            | Kind::VectorType
            | Kind::FunctionType
            | Kind::Location
            | Kind::ParenGroup
            | Kind::SquareGroup
            | Kind::Array
                if self.is_nameless(node) =>
            {
                return false;
            }
            _ => {}
        }
        node.child_count() > 0
    }

    fn leave(&mut self, node: Node) {
        match self.ancestors.pop() {
            Some(Kind::Operation) => self.leave_operation(),
            Some(Kind::Region) => self.leave_region(node),
            Some(Kind::DialectBody) => self.dialect_bodies -= 1,
            _ => {}
        }
    }

    fn is_nameless(&self, node: Node) -> bool {
        let text = &self.text[node.byte_range()];
        text.len() < 256 && !text.iter().any(|byte| matches!(byte, b'%' | b'^' | b'@' | b'#' | b'!' | b'{'))
    }

    fn open_scope(&mut self, kind: ScopeKind, span: Span, joined: bool) -> u32 {
        let scope = self.index.scopes.len() as u32;
        self.index.scopes.push(Scope { kind, span });
        self.piece.values.open(scope, joined);
        scope
    }

    fn region(&self) -> u32 {
        self.regions.last().copied().unwrap_or(0)
    }

    fn modules(&self) -> [Table; 2] {
        self.frames.last().map_or([self.piece.table; 2], |frame| frame.modules)
    }

    fn enter_operation(&mut self, node: Node) {
        self.tables += 1;
        self.frames.push(Frame {
            span: node.byte_range(),
            table: self.tables,
            modules: [self.modules()[0]; 2],
            in_function: self
                .frames
                .last()
                .is_some_and(|outer| outer.in_function || outer.has_signature || !outer.results.is_empty()),
            header_from: node.start_byte(),
            members_from: self.piece.symbols.member_count(),
            ..Frame::default()
        });
    }

    fn name_operation(&mut self, node: Node) {
        let Some(frame) = self.frames.last_mut().filter(|_| self.ancestors.last() == Some(&Kind::Operation)) else {
            return;
        };
        (frame.name, frame.generic) = (node.byte_range(), kind(node) == Kind::GenericName);
        if matches!(&self.text[node.byte_range()], b"module" | b"builtin.module" | b"\"builtin.module\"") {
            (frame.modules[0], frame.in_function) = (frame.table, false);
        }
    }

    fn leave_operation(&mut self) {
        self.bind_arguments(false);
        let Some(mut frame) = self.frames.pop() else { return };
        for _ in 0..frame.header_scopes {
            self.piece.values.close(&self.index);
        }
        // Results are bound after the regions, which may reuse their names.
        for &result in &frame.results {
            self.define_value(result, frame.span.end);
        }
        frame.is_namespace |= self.piece.symbols.member_count() > frame.members_from;
        self.piece.symbols.close(&mut self.index, frame.table, frame.span.start, frame.members_from, frame.modules[0]);
        if let Some(id) = frame.symbol {
            self.add_symbol(id, &frame);
        }
    }

    fn add_symbol(&mut self, id: Id, frame: &Frame) {
        let named = |part: &str| memchr::memmem::find(&self.text[frame.name.clone()], part.as_bytes()).is_some();
        let kind = match () {
            () if named("global") => SymbolKind::Variable,
            () if named("module") => SymbolKind::Module,
            () if frame.has_signature || (named("func") && (frame.generic || frame.has_region)) => SymbolKind::Function,
            () if frame.is_namespace => SymbolKind::Module,
            () => SymbolKind::Variable,
        };
        self.index.symbols.push(SymbolEntry { id, kind, operation: frame.name.clone(), span: frame.span.clone() });
        self.index.entries[id].scope = self.region();
        if frame.in_function && !frame.has_region && !frame.generic {
            // A function's body more often names a symbol than defines one.
            (self.index.entries[id].role, self.index.entries[id].definition) = (Role::Use, None);
            self.piece.symbols.refer(&self.index, id, frame.modules);
            let reach = self.index.scopes[self.region() as usize].span.end;
            self.piece.candidates.insert(id, reach);
        } else {
            let has_list = frame.has_signature || self.text.get(self.index.entries[id].span().end) == Some(&b'(');
            self.piece.symbols.define(id, frame.table, frame.has_region || has_list || frame.generic);
        }
    }

    fn enter_region(&mut self, node: Node) {
        let declared = self.bind_arguments(true);
        let mut kind = ScopeKind::Region;
        let mut joined = false;
        if let Some(frame) = self.frames.last_mut() {
            let after_symbol = frame.symbol.map(|id| self.index.entries[id].span().end);
            frame.is_namespace |= !frame.has_region
                && after_symbol.is_some_and(|end| self.text[end..node.start_byte()].trim_ascii().is_empty());
            frame.has_region = true;
            joined = frame.generic || declared;
            if frame.modules[0] == frame.table {
                kind = ScopeKind::Module;
            }
            // No shape gives away the arguments of `acme.for %i, %j { ... }`. A condition is none.
            let last_part = self.text[frame.name.clone()].rsplit(|&byte| byte == b'.').next();
            let may_declare = !frame.generic && !matches!(last_part, Some(b"if" | b"switch"));
            let reach = frame.span.end;
            self.piece.candidates.extend(frame.unbound_uses.drain(..).filter(|_| may_declare).map(|id| (id, reach)));
        }
        let scope = self.open_scope(kind, node.byte_range(), joined);
        self.regions.push(scope);
    }

    fn leave_region(&mut self, node: Node) {
        let scope = self.regions.pop().unwrap_or(0) as usize;
        self.piece.values.close(&self.index);
        if self.text[node.byte_range()].ends_with(b"}") && !self.ends_in_error(node) {
            self.index.scopes[scope].span.end -= 1;
        } else {
            self.piece.unbalanced = true;
            self.index.scopes[scope].span.end = self.text.len();
        }
        if let Some(frame) = self.frames.last_mut() {
            frame.header_from = node.end_byte();
        }
    }

    fn ends_in_error(&self, region: Node) -> bool {
        children(region).last().is_none_or(|last| last.kind() != "}" || last.is_missing())
    }

    /// Binds what the header has declared since its last region. Returns whether there was any.
    fn bind_arguments(&mut self, before_region: bool) -> bool {
        let Some(frame) = self.frames.last_mut().filter(|frame| !frame.arguments.is_empty()) else { return false };
        let (arguments, from, end) = (mem::take(&mut frame.arguments), frame.header_from, frame.span.end);
        let is_function = frame.symbol.is_some() && before_region;
        frame.header_scopes += 1;
        self.open_scope(ScopeKind::Header, from..end, false);
        for id in arguments {
            let bound_at = self.index.entries[id].span().end;
            let fault = self.piece.values.define(&mut self.index, id, from, bound_at);
            self.index.faults.extend(fault.filter(|_| is_function).map(|fault| (id, fault)));
        }
        true
    }

    fn define_value(&mut self, id: Id, bound_at: usize) {
        let claims_from = self.index.scopes[self.region() as usize].span.start;
        let fault = self.piece.values.define(&mut self.index, id, claims_from, bound_at);
        self.index.faults.extend(fault.map(|fault| (id, fault)));
    }
}
