//! What a constant is called, and what its text says of it without decoding.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::text::tokens::{lossy, unquote};
use crate::tree::syntax::{Field, Kind, field, kind};
use crate::{Attribute, AttributeKind, Document, NameKind, Operation, Span, SymbolKind, Type};

impl Document {
    /// As [`constants`](Self::constants), each with the name of the global, the alias or the resource that it
    /// is the value of.
    pub fn named_constants(&self) -> impl Iterator<Item = (Option<Cow<'_, str>>, Attribute<'_>)> {
        let aliases = self.names().filter(|name| name.kind() == NameKind::AttributeAlias && name.is_definition());
        let mut alias_at = HashMap::default();
        for (alias, value) in aliases.filter_map(|alias| Some((alias, alias.aliased()?))) {
            alias_at.entry(value.span().start).or_insert(alias);
        }
        let globals: Vec<_> = self.symbols().filter(|symbol| symbol.kind == SymbolKind::Variable).collect();
        self.constants().map(move |constant| {
            let start = constant.span().start;
            let global = globals[..globals.partition_point(|global| global.span.start <= start)].last();
            let global = global.filter(|global| global.span.contains(&start)).map(|global| global.name);
            let name = global.or_else(|| alias_at.get(&start).copied()).map(|name| name.bare());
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

impl<'d> Attribute<'d> {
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
