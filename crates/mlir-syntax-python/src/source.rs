//! What all objects of one document share.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use mlir_syntax::{Document, Span};

use crate::place::Place;

/// Two are equal only if they come from the same parse.
#[derive(Clone)]
pub struct Source(Arc<(Document, Place)>);

impl Source {
    /// `start` is where the text starts in its file.
    pub fn new(document: Document, start: Place) -> Self {
        Self(Arc::new((document, start)))
    }

    pub fn name(&self) -> &str {
        self.0.1.file()
    }

    pub fn place(&self, offset: usize) -> Place {
        self.0.1.further(self.position(offset))
    }

    pub fn excerpt(&self, span: Span) -> String {
        String::from_utf8_lossy(&self.text()[span]).into()
    }
}

impl Deref for Source {
    type Target = Document;

    fn deref(&self) -> &Document {
        &self.0.0
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}
