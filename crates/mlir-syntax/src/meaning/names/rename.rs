//! Renaming a definition and its uses.

use std::{error, fmt};

use super::index::Index;
use crate::{Document, Name, NameKind, Span};

/// Why a name cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RenameError {
    /// The document does not define the name, so not all its uses are known.
    Undefined,
    /// This is no legal name of its kind.
    Illegal(String),
    /// This name is taken, or would change what some use refers to.
    Collision(String),
}

impl fmt::Display for RenameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undefined => f.write_str("the name is not defined in this file"),
            Self::Illegal(name) => write!(f, "`{name}` is not a legal name here"),
            Self::Collision(name) => write!(f, "`{name}` is already in use here"),
        }
    }
}

impl error::Error for RenameError {}

impl Name<'_> {
    /// The replacements that rename the definition and all its uses, in source order. The new
    /// name may have its sigil or not.
    pub fn rename(self, new_name: &str) -> Result<Vec<(Span, String)>, RenameError> {
        let definition = self.definition().ok_or(RenameError::Undefined)?;
        let sigil = self.kind().sigil();
        let bare = new_name.strip_prefix(sigil).unwrap_or(new_name);
        let written = format!("{sigil}{bare}");
        if !is_legal(self.kind(), bare) {
            return Err(RenameError::Illegal(written));
        }
        let text = self.document.text();
        let replacement = |name: Self| match text[name.span().start] {
            b'"' => (name.span(), format!("\"{}\"", bare.trim_matches('"'))),
            _ => (name.span(), written.clone()),
        };
        let mut edits: Vec<_> = definition.uses().chain([definition]).map(replacement).collect();
        edits.sort_by_key(|(span, _)| span.start);

        // Trying it is the one test that agrees with every rule of scope.
        let mut trial = self.document.clone();
        let same = trial.edit_all(edits.iter().cloned()).is_ok() && binds_alike(self.document, &trial);
        if same { Ok(edits) } else { Err(RenameError::Collision(written)) }
    }
}

fn binds_alike(before: &Document, after: &Document) -> bool {
    fn bindings(index: &Index) -> impl Iterator<Item = Option<super::Id>> {
        index.entries.ids().map(|id| index.entries[id].definition)
    }
    let (before, after) = (before.index(), after.index());
    after.clashes <= before.clashes && bindings(before).eq(bindings(after))
}

pub(super) fn is_bare_id(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_$.".contains(c))
}

fn is_legal(kind: NameKind, name: &str) -> bool {
    if kind == NameKind::Symbol {
        let quoted = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let is_plain = |c: char| !c.is_control() && c != '"' && c != '\\';
        return quoted.map_or(is_bare_id(name), |inner| !inner.is_empty() && inner.chars().all(is_plain));
    }
    let punctuation = if matches!(kind, NameKind::Value | NameKind::Block) { "_$-." } else { "_$-" };
    match name.chars().next() {
        None => false,
        Some('0'..='9') => name.chars().all(|c| c.is_ascii_digit()),
        Some(_) => name.chars().all(|c| c.is_ascii_alphanumeric() || punctuation.contains(c)),
    }
}
