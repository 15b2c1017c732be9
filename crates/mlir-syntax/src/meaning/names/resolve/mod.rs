//! The pass over the table of the tree that finds names and their scopes.

mod occurrences;
mod settle;

use std::mem;

use super::index::{Id, Index, Role, Scope, ScopeKind, SymbolEntry};
use super::symbols::Table;
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{NameKind, Span, SymbolKind};
use settle::Bindings;

impl Index {
    pub(crate) fn new(root: Row) -> Self {
        let document = root.document;
        let mut resolver = Resolver::new(document.text());
        let mut starts = document.piece_spans().into_iter().skip(1).map(|(piece, _)| piece.start).peekable();
        resolver.start_piece(0);
        for row in root.subtree() {
            while let Some(left) = resolver.open.pop_if(|open| !open.holds(row)) {
                resolver.leave(left);
            }
            // An operation that goes on past the end of its piece keeps its names.
            while let Some(start) = starts.next_if(|&start| resolver.open.is_empty() && start <= row.span().start) {
                resolver.end_piece(start);
                resolver.start_piece(start);
            }
            resolver.enter(row);
        }
        while let Some(left) = resolver.open.pop() {
            resolver.leave(left);
        }
        resolver.end_piece(document.text().len());
        let mut index = resolver.index;
        index.entries.link_uses();
        index.symbols.sort_by_key(|symbol| symbol.span.start);
        index
    }
}

/// An operation that the pass is in.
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

struct Resolver<'d> {
    text: &'d [u8],
    index: Index,
    piece: Bindings<'d>,
    /// The operations and regions that the pass is in.
    open: Vec<Row<'d>>,
    frames: Vec<Frame>,
    /// The scopes of the piece and of the open regions.
    regions: Vec<u32>,
    tables: Table,
    /// The last alias to be defined, and where its definition ends.
    alias: Option<(Id, usize)>,
    /// Where the last outermost dialect body, location and ERROR end.
    dialect_body_end: usize,
    location_end: usize,
    error_end: usize,
}

impl<'d> Resolver<'d> {
    fn new(text: &'d [u8]) -> Self {
        let (index, open, frames, regions, tables, alias) = Default::default();
        let (piece, [dialect_body_end, location_end, error_end]) = (Bindings::new(text, 0), [0; 3]);
        Self { text, index, piece, open, frames, regions, tables, alias, dialect_body_end, location_end, error_end }
    }

    fn enter(&mut self, row: Row<'d>) {
        match row.kind() {
            Kind::Operation => self.enter_operation(row),
            Kind::CustomName | Kind::GenericName => self.name_operation(row),
            Kind::Region => self.enter_region(row),
            Kind::ResultName => self.result(row),
            Kind::ArgumentName => self.argument(row),
            Kind::ValueUse => self.value_use(row),
            Kind::BlockName => self.flat_definition(row, NameKind::Block),
            Kind::BlockUse => self.block_use(row),
            Kind::AttributeAliasName => self.flat_definition(row, NameKind::AttributeAlias),
            Kind::AttributeAlias => self.alias_use(row, NameKind::AttributeAlias),
            Kind::TypeAliasName => self.flat_definition(row, NameKind::TypeAlias),
            Kind::TypeAlias => self.alias_use(row, NameKind::TypeAlias),
            Kind::SymbolName => self.symbol_name(row, row.span()),
            Kind::SymbolUse => self.symbol_use(row),
            Kind::StringAttribute => self.quoted_symbol_name(row),
            Kind::ArgumentList => self.signature(row),
            Kind::ResourceGroup => self.resources(row),
            Kind::DialectBody => self.dialect_body_end = self.dialect_body_end.max(row.span().end),
            Kind::Location => self.location_end = self.location_end.max(row.span().end),
            Kind::Error => self.error(row),
            _ => {}
        }
    }

    fn leave(&mut self, row: Row) {
        if row.kind() == Kind::Operation { self.leave_operation() } else { self.leave_region(row) }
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

    fn enter_operation(&mut self, row: Row<'d>) {
        self.open.push(row);
        self.tables += 1;
        self.frames.push(Frame {
            span: row.span(),
            table: self.tables,
            modules: [self.modules()[0]; 2],
            in_function: self
                .frames
                .last()
                .is_some_and(|outer| outer.in_function || outer.has_signature || !outer.results.is_empty()),
            header_from: row.span().start,
            members_from: self.piece.symbols.member_count(),
            ..Frame::default()
        });
    }

    fn name_operation(&mut self, row: Row) {
        let Some(frame) = self.frames.last_mut().filter(|_| row.is_in(Kind::Operation)) else {
            return;
        };
        (frame.name, frame.generic) = (row.span(), row.kind() == Kind::GenericName);
        if is_among(row.text(), words::BUILTIN_MODULES) {
            (frame.modules[0], frame.in_function) = (frame.table, false);
            if self.open.len() == 1 {
                self.piece.top_module = frame.table;
            }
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
            () if named(words::VARIABLE) => SymbolKind::Variable,
            () if named(words::MODULE) => SymbolKind::Module,
            () if frame.has_signature || (named(words::FUNCTION) && (frame.generic || frame.has_region)) => {
                SymbolKind::Function
            }
            () if frame.is_namespace => SymbolKind::Module,
            () => SymbolKind::Variable,
        };
        self.index.symbols.push(SymbolEntry { id, kind, operation: frame.name.clone(), span: frame.span.clone() });
        self.index.entries[id].scope = self.region();
        if frame.in_function && !frame.has_region && !frame.generic {
            // A function's body more often names a symbol than defines one.
            (self.index.entries[id].role, self.index.entries[id].definition) = (Role::Use, None);
            self.piece.symbols.refer(&self.index, id, frame.span.start, frame.modules);
            let reach = self.index.scopes[self.region() as usize].span.end;
            self.piece.candidates.insert(id, reach);
        } else {
            let has_list = frame.has_signature || self.text.get(self.index.entries[id].span().end) == Some(&b'(');
            self.piece.symbols.define(id, frame.table, frame.has_region || has_list || frame.generic);
        }
    }

    fn enter_region(&mut self, row: Row<'d>) {
        self.open.push(row);
        let declared = self.bind_arguments(true);
        let mut kind = ScopeKind::Region;
        let mut joined = false;
        if let Some(frame) = self.frames.last_mut() {
            let after_symbol = frame.symbol.map(|id| self.index.entries[id].span().end);
            frame.is_namespace |= !frame.has_region
                && after_symbol.is_some_and(|end| self.text[end..row.span().start].trim_ascii().is_empty());
            frame.has_region = true;
            joined = frame.generic || declared;
            if frame.modules[0] == frame.table {
                kind = ScopeKind::Module;
            }
            // No shape gives away the arguments of `acme.for %i, %j { ... }`. A condition is none.
            let last_part = self.text[frame.name.clone()].rsplit(|&byte| byte == b'.').next();
            let is_conditional = last_part.is_some_and(|part| is_among(part, words::CONDITIONALS));
            // A region takes its arguments from its first label or from the header, never from both.
            let is_labelled =
                row.first_child().and_then(Row::first_child).is_some_and(|it| it.kind() == Kind::BlockLabel);
            let may_declare = !frame.generic && !is_conditional && !is_labelled;
            let reach = frame.span.end;
            self.piece.candidates.extend(frame.unbound_uses.drain(..).filter(|_| may_declare).map(|id| (id, reach)));
        }
        let scope = self.open_scope(kind, row.span(), joined);
        self.regions.push(scope);
    }

    fn leave_region(&mut self, row: Row) {
        let scope = self.regions.pop().unwrap_or(0) as usize;
        self.piece.values.close(&self.index);
        if row.children().last().is_some_and(|last| last.kind() == Kind::CloseBrace) {
            self.index.scopes[scope].span.end -= 1;
        } else {
            self.piece.unbalanced = true;
            self.index.scopes[scope].span.end = self.text.len();
        }
        if let Some(frame) = self.frames.last_mut() {
            frame.header_from = row.span().end;
        }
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
