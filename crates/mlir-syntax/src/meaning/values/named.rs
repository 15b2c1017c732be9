//! What a constant is called, and what its text says of it without decoding.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::text::tokens::{lossy, unquote};
use crate::tree::body;
use crate::tree::syntax::{Field, Kind, field, kind};
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{Attribute, AttributeKind, Dimension, Document, NameKind, Operation, Span, SymbolKind, Type};

impl Document {
    /// As [`constants`](Self::constants), each with the name of the global, the alias or the resource that it
    /// is the value of.
    pub fn named_constants(&self) -> impl Iterator<Item = (Option<Cow<'_, str>>, Attribute<'_>)> {
        let aliases = self.names().filter(|name| name.kind() == NameKind::AttributeAlias && name.is_definition());
        let mut alias_at = HashMap::default();
        for (alias, value) in aliases.filter_map(|alias| Some((alias, alias.aliased()?))) {
            alias_at.entry(value.span().start).or_insert(alias);
        }
        let globals = self.symbols().filter(|symbol| symbol.kind == SymbolKind::Variable);
        let global_at: HashMap<_, _> = globals
            .filter_map(|global| Some((value_of(global.name.operation()?)?.span().start, global.name)))
            .collect();
        self.constants().map(move |constant| {
            let start = constant.span().start;
            let name = global_at.get(&start).or_else(|| alias_at.get(&start)).map(|name| name.bare());
            (name.or_else(|| constant.resource_key().map(lossy)), constant)
        })
    }

    /// The first constant that names a resource, if the text has no `{-# ... #-}` to hold any. Such a
    /// text may have been cut off after its last operation.
    pub fn constant_without_resources(&self) -> Option<Attribute<'_>> {
        let names_a_blob = |constant: &Attribute| constant.resource_key().is_some_and(|key| *key != *b"__elided__");
        self.row(0).child(Kind::FileMetadata).is_none().then(|| self.constants().find(names_a_blob))?
    }

    /// Whether it holds something that only MLIR would: an operation with a dialect or a region, or a
    /// name with a sigil. Any few words, such as `Not Found`, parse as an operation.
    pub fn has_ir(&self) -> bool {
        let is_sure = |op: Operation| op.dialect().is_some() || op.regions().next().is_some();
        self.operations().any(is_sure) || self.names().next().is_some()
    }
}

/// Which of the constants of a global is its value: the one under a key such as `value`, else the one without
/// a key, else the only one that could be. Any others, such as its strides, only describe it.
fn value_of(global: Operation<'_>) -> Option<Attribute<'_>> {
    let keyed = global.attributes().find(|(key, _)| is_among(key.as_bytes(), words::VALUE_KEYS));
    if let Some((_, value)) = keyed {
        return Some(value);
    }
    let is_constant = |attribute: &Attribute| attribute.resolve().has_elements();
    global.unnamed_attributes().find(is_constant).or_else(|| {
        let describes = |row: &Row| {
            let key = body::key(*row).map(|key| unquote(key.text()));
            row.kind() == Kind::DenseArray || key.is_some_and(|key| is_among(&key, words::INDEX_KEYS))
        };
        // What follows the start of an inner symbol is not searched, which keeps nested ones linear.
        let defines_symbol =
            |row: Row| Operation::of_row(row).is_some_and(|inner| inner != global && inner.symbol().is_some());
        let rows = global.row().subtree().take_while(|&row| !defines_symbol(row));
        let mut others = rows.filter(|row| Attribute::is_constant(row.kind()) && !describes(row));
        others.next().filter(|_| others.next().is_none()).and_then(body::literal)
    })
}

impl<'d> Attribute<'d> {
    /// The shape of a constant by its type alone, so also where its data is absent. `None` if a size is not fixed.
    pub fn static_shape(self) -> Option<Vec<u64>> {
        let size = |dimension| if let Dimension::Fixed(size) = dimension { Some(size) } else { None };
        self.ty()?.shape()?.into_iter().map(size).collect()
    }

    /// The type of the elements of a constant or of a dense array.
    pub fn element_type(self) -> Option<Type<'d>> {
        if self.kind() == AttributeKind::DenseArray { self.ty() } else { self.ty()?.element_type() }
    }

    /// Where the data of a `dense_resource` is written. Constants with the same blob share their memory.
    pub fn blob(self) -> Option<Span> {
        let blob = self.document.index().resource(self.span().start, &self.resource_key()?)?;
        Some(blob.span.clone())
    }

    pub(super) fn resource_key(self) -> Option<Cow<'d, [u8]>> {
        let node = Some(self.resolve().own_node()).filter(|&node| kind(node) == Kind::DenseResource)?;
        Some(unquote(self.document.bytes(field(node, Field::Name)?)))
    }
}
