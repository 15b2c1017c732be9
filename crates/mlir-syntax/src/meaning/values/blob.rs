//! The data of a resource.

use std::sync::{Arc, OnceLock};

use super::ValueError;
use super::literal::hex;
use crate::Span;

/// It is decoded once, however many constants name it.
#[derive(Clone)]
pub(crate) struct Blob {
    /// Of its string.
    pub(crate) span: Span,
    bytes: OnceLock<Result<Arc<Vec<u8>>, ValueError>>,
}

impl Blob {
    /// The bytes that come before the data, and give its alignment.
    pub(crate) const ALIGNMENT_LEN: usize = 4;

    pub(crate) fn new(span: Span) -> Self {
        Self { span, bytes: OnceLock::new() }
    }

    /// Without the alignment that comes first.
    pub(super) fn bytes(&self, text: &[u8]) -> Result<Arc<Vec<u8>>, ValueError> {
        let decode = || {
            let mut bytes = hex(text, self.span.clone())?;
            if bytes.len() < Self::ALIGNMENT_LEN {
                let message = "a blob starts with four bytes that give its alignment";
                return Err(ValueError::invalid(self.span.clone(), message));
            }
            bytes.drain(..Self::ALIGNMENT_LEN);
            Ok(bytes.into())
        };
        self.bytes.get_or_init(decode).clone()
    }
}
