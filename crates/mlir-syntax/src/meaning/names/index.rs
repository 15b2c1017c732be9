//! What is known of the names of a document.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops;

use foldhash::HashMap;

use crate::meaning::values::Blob;
use crate::text::tokens::unquote;
use crate::{NameKind, Span, SymbolKind};

/// An occurrence. Later ones have greater ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(NonZeroU32);

impl Id {
    fn new(place: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(place as u32))
    }

    pub(super) fn place(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Use,
    Argument,
    Definition,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) start: u32,
    end: u32,
    /// Its row in the table of the tree.
    pub(super) row: u32,
    pub(super) kind: NameKind,
    pub(super) role: Role,
    /// Of a use, its `#N`. Of a group of results, its size.
    pub(super) number: Option<u32>,
    pub(super) definition: Option<Id>,
    /// The next use of the same definition. While resolving, the chain of the same spelling.
    pub(super) next: Option<Id>,
    /// Of a definition, where it can be named.
    pub(super) scope: u32,
    /// Of a value's definition, the byte from which it is bound.
    pub(super) bound_at: u32,
}

impl Entry {
    pub(super) fn span(&self) -> Span {
        self.start as usize..self.end as usize
    }
}

/// How many rows share one place to start the search for their names.
const ROWS_OF_A_STRIDE: usize = 8;

/// The occurrences in source order, and for each stride of rows the place of the first that is not before it.
#[derive(Clone, Default)]
pub(super) struct Entries(Vec<Entry>, Vec<u32>);

impl Entries {
    pub(super) fn push(&mut self, row: u32, span: Span, kind: NameKind, role: Role) -> Id {
        let id = Id::new(self.0.len());
        self.1.resize(row as usize / ROWS_OF_A_STRIDE + 1, self.0.len() as u32);
        let (start, end) = (span.start as u32, span.end as u32);
        let definition = (role != Role::Use).then_some(id);
        self.0.push(Entry { start, end, row, kind, role, number: None, definition, next: None, scope: 0, bound_at: 0 });
        id
    }

    pub(super) fn ids(&self) -> impl DoubleEndedIterator<Item = Id> + use<> {
        self.ids_from(0)
    }

    pub(super) fn ids_from(&self, offset: usize) -> impl DoubleEndedIterator<Item = Id> + use<> {
        (self.0.partition_point(|entry| (entry.start as usize) < offset)..self.0.len()).map(Id::new)
    }

    pub(super) fn id_at(&self, place: usize) -> Option<Id> {
        (place < self.0.len()).then(|| Id::new(place))
    }

    /// The first occurrence in this row or a later one.
    pub(super) fn first_from_row(&self, row: u32) -> Option<Id> {
        let from = *self.1.get(row as usize / ROWS_OF_A_STRIDE)? as usize;
        Some(Id::new(from + self.0[from..].iter().position(|entry| entry.row >= row)?))
    }

    pub(super) fn last(&self) -> Option<Id> {
        self.0.len().checked_sub(1).map(Id::new)
    }

    pub(super) fn last_starting_by(&self, offset: usize) -> Option<Id> {
        self.0.partition_point(|entry| entry.start as usize <= offset).checked_sub(1).map(Id::new)
    }

    /// Makes an occurrence that had no definition its own.
    pub(super) fn promote(&mut self, id: Id, role: Role) {
        self[id].role = role;
        self[id].definition = Some(id);
    }

    pub(super) fn link_uses(&mut self) {
        self.0.iter_mut().for_each(|entry| entry.next = None);
        for id in self.ids().rev() {
            if let Some(definition) = self[id].definition.filter(|&definition| definition != id) {
                self[id].next = self[definition].next.replace(id);
            }
        }
    }
}

impl ops::Index<Id> for Entries {
    type Output = Entry;

    fn index(&self, id: Id) -> &Entry {
        &self.0[id.place()]
    }
}

impl ops::IndexMut<Id> for Entries {
    fn index_mut(&mut self, id: Id) -> &mut Entry {
        &mut self.0[id.place()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ScopeKind {
    Piece,
    Region,
    /// A region of `builtin.module`, from which no outer symbol can be named.
    Module,
    /// The part of a custom body in which the arguments that it declares are known.
    Header,
}

#[derive(Clone)]
pub(super) struct Scope {
    pub(super) kind: ScopeKind,
    pub(super) span: Span,
}

#[derive(Clone)]
pub(super) struct SymbolEntry {
    pub(super) id: Id,
    pub(super) kind: SymbolKind,
    pub(super) operation: Span,
    pub(super) span: Span,
}

/// What is wrong with an occurrence in every dialect.
#[derive(Clone, Copy)]
pub(crate) enum Fault<N = Id> {
    Undefined,
    Redefined(N),
    /// The definition has this many results.
    NoSuchResult(u32),
    /// An alias is used before its definition has ended.
    TooEarly,
}

impl<N> Fault<N> {
    pub(super) fn map<M>(self, convert: impl Fn(N) -> M) -> Fault<M> {
        match self {
            Self::Undefined => Fault::Undefined,
            Self::TooEarly => Fault::TooEarly,
            Self::Redefined(first) => Fault::Redefined(convert(first)),
            Self::NoSuchResult(count) => Fault::NoSuchResult(count),
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Index {
    pub(super) entries: Entries,
    /// In the order in which they start.
    pub(super) scopes: Vec<Scope>,
    pub(super) symbols: Vec<SymbolEntry>,
    pub(super) faults: Vec<(Id, Fault)>,
    /// How many definitions repeat a name that is in scope, certain faults or not.
    pub(super) clashes: usize,
    /// From the definition of an alias to the last definition in its chain.
    pub(super) alias_targets: HashMap<Id, Id>,
    pub(super) piece_starts: Vec<usize>,
    /// By the start of the piece, and the key.
    pub(super) resources: HashMap<(usize, Vec<u8>), Blob>,
}

impl Index {
    /// The blob of a `dense_resource` at `offset`.
    pub(crate) fn resource(&self, offset: usize, key: &[u8]) -> Option<&Blob> {
        let piece = self.piece_starts[self.piece_starts.partition_point(|&start| start <= offset) - 1];
        self.resources.get(&(piece, key.to_vec()))
    }

    pub(super) fn visible_at(&self, offset: usize) -> impl Iterator<Item = Id> {
        let covers = move |scope: &Scope| (scope.span.start..=scope.span.end).contains(&offset);
        let innermost = |kinds: &[ScopeKind]| {
            self.scopes.iter().rposition(|scope| kinds.contains(&scope.kind) && covers(scope)).unwrap_or(0)
        };
        let piece = innermost(&[ScopeKind::Piece]);
        let module = innermost(&[ScopeKind::Piece, ScopeKind::Module]);
        let region = innermost(&[ScopeKind::Piece, ScopeKind::Module, ScopeKind::Region]);
        self.entries.ids().filter(move |&id| {
            let entry = &self.entries[id];
            let scope = entry.scope as usize;
            let reaches = match entry.kind {
                NameKind::Value => scope >= piece && entry.bound_at as usize <= offset,
                NameKind::Block => scope == region,
                NameKind::Symbol => scope >= module,
                NameKind::AttributeAlias | NameKind::TypeAlias => scope == piece,
            };
            entry.role != Role::Use && reaches && covers(&self.scopes[scope])
        })
    }
}

/// A name without its sigil, quotes or escapes.
pub(super) fn bare(written: &[u8]) -> Cow<'_, [u8]> {
    unquote(if written.starts_with(b"\"") { written } else { written.get(1..).unwrap_or_default() })
}
