//! A decoded constant.

use std::any::type_name;
use std::sync::Arc;
use std::{fmt, io};

use super::ValueError;
use crate::{Element, ElementType, Scalar, Span};

/// Elements end to end: numbers little-endian in whole bytes, as in a hex blob.
#[derive(Clone)]
pub(super) struct Data<Bytes = Vec<u8>> {
    pub(super) bytes: Bytes,
    size: Option<usize>,
    /// Where each string ends.
    ends: Vec<usize>,
}

/// The bytes of a resource serve every constant that names it.
pub(super) type SharedData = Data<Arc<Vec<u8>>>;

impl<Bytes> Data<Bytes> {
    pub(super) fn with_bytes(ty: ElementType, bytes: Bytes) -> Self {
        Self { bytes, size: ty.byte_size(), ends: Vec::new() }
    }
}

impl Data {
    pub(super) fn new(ty: ElementType) -> Self {
        Self::with_bytes(ty, Vec::new())
    }

    pub(super) fn push(&mut self, element: &[u8]) {
        self.bytes.extend_from_slice(element);
        if self.size.is_none() {
            self.ends.push(self.bytes.len());
        }
    }

    pub(super) fn share(self) -> SharedData {
        Data { bytes: self.bytes.into(), size: self.size, ends: self.ends }
    }
}

impl SharedData {
    #[inline]
    pub(super) fn get(&self, at: usize) -> &[u8] {
        match self.size {
            Some(size) => &self.bytes[at * size..][..size],
            None => &self.bytes[at.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[at]],
        }
    }
}

#[derive(Clone)]
pub(super) enum Layout {
    Dense,
    Splat,
    /// Flat indices in rising order, each with its place in the data. Every other element is zero.
    Sparse(Vec<(u64, usize)>),
}

/// The values of a dense, sparse or resource constant, or of a dense array.
///
/// It takes memory in proportion to the text: a splat or a sparse constant is never expanded.
#[derive(Clone)]
pub struct Elements {
    pub(super) span: Span,
    pub(super) ty: ElementType,
    pub(super) shape: Vec<u64>,
    pub(super) layout: Layout,
    pub(super) data: SharedData,
}

/// Saturates, since a splat may claim any shape.
pub(super) fn count(shape: &[u64]) -> u64 {
    shape.iter().fold(1, |count, &size| count.saturating_mul(size))
}

/// The row-major offset of an index that is within the shape, if it fits.
pub(super) fn flatten(shape: &[u64], index: &[u64]) -> Option<u64> {
    shape.iter().zip(index).try_fold(0_u64, |flat, (&size, &at)| flat.checked_mul(size)?.checked_add(at))
}

impl Elements {
    /// What the elements are.
    pub fn element_type(&self) -> ElementType {
        self.ty
    }

    /// The size of each dimension: `[n]` for a dense array, and `[]` for `tensor<f32>`.
    pub fn shape(&self) -> &[u64] {
        &self.shape
    }

    /// The number of elements, or `u64::MAX` if there are more.
    pub fn len(&self) -> u64 {
        count(&self.shape)
    }

    /// Whether there is no element.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether it is written as one value that fills the shape.
    pub fn is_splat(&self) -> bool {
        matches!(self.layout, Layout::Splat)
    }

    /// Every element, in row-major order. It is an error if they are not of type `T`.
    pub fn values<T: Element>(&self) -> Result<impl Iterator<Item = T>, ValueError> {
        self.check::<T>()?;
        Ok((0..self.len()).map(|index| T::read(self.ty, self.bytes(Some(index)))))
    }

    /// The elements that the text spells out, with their row-major indices in rising order: all
    /// of a list or a blob, the first of a splat, and the listed ones of a sparse constant.
    pub fn stored_values<T: Element>(&self) -> Result<impl Iterator<Item = (u64, T)>, ValueError> {
        self.check::<T>()?;
        let (leading, listed) = match &self.layout {
            Layout::Dense => (self.len(), &[][..]),
            Layout::Splat => (self.len().min(1), &[][..]),
            Layout::Sparse(entries) => (0, &entries[..]),
        };
        let indices = (0..leading).chain(listed.iter().map(|&(index, _)| index));
        Ok(indices.map(|index| (index, T::read(self.ty, self.bytes(Some(index))))))
    }

    /// The element at a row-major index.
    pub fn get<T: Element>(&self, index: u64) -> Result<T, ValueError> {
        self.check::<T>()?;
        if index >= self.len() {
            return Err(self.mismatch(format!("index {index} is out of range for {} elements", self.len())));
        }
        Ok(T::read(self.ty, self.bytes(Some(index))))
    }

    /// The element at an index with one entry for each dimension.
    pub fn get_at<T: Element>(&self, index: &[u64]) -> Result<T, ValueError> {
        self.check::<T>()?;
        if index.len() != self.shape.len() || index.iter().zip(&self.shape).any(|(at, size)| at >= size) {
            return Err(self.mismatch(format!("index {index:?} is out of range for the shape {:?}", self.shape)));
        }
        Ok(T::read(self.ty, self.bytes(flatten(&self.shape, index))))
    }

    /// Reads a list of `n` integers as an ordering of `0..n`, refusing negative, repeated and
    /// out-of-range entries.
    pub fn permutation(&self) -> Result<Vec<usize>, ValueError> {
        let [len] = self.shape[..] else {
            return Err(self.mismatch(format!("a permutation has one dimension, not the shape {:?}", self.shape)));
        };
        let mut seen = foldhash::HashSet::default();
        let entry = |value: Scalar| {
            let Scalar::Integer(integer) = value else {
                return Err(self.mismatch(format!("a permutation holds integers, not {}", self.ty)));
            };
            let fault = match integer.to_i128() {
                Some(..0) => "negative",
                Some(entry) if entry >= len.into() => "out of range",
                Some(entry) if seen.insert(entry) => return Ok(entry as usize),
                Some(_) => "repeated",
                None => "out of range",
            };
            Err(ValueError::invalid(self.span.clone(), format!("{integer} is {fault} in a permutation of {len}")))
        };
        self.values()?.map(entry).collect()
    }

    /// Writes every element in row-major order, little-endian, in [`ElementType::byte_size`] bytes each.
    /// A splat or a sparse constant is expanded as it is written, so mind [`len`](Self::len).
    pub fn write_le_bytes(&self, out: &mut impl io::Write) -> io::Result<()> {
        const BATCH: u64 = 4096;
        match self.layout {
            _ if self.ty == ElementType::String => Err(io::Error::other("strings have no fixed size")),
            Layout::Dense => out.write_all(&self.data.bytes),
            _ => (0..self.len().div_ceil(BATCH)).try_for_each(|batch| {
                let mut bytes = Vec::new();
                for index in (batch * BATCH..self.len()).take(BATCH as usize) {
                    bytes.extend_from_slice(self.bytes(Some(index)));
                }
                out.write_all(&bytes)
            }),
        }
    }

    /// `None` is an index past `u64::MAX`, which only a splat or a sparse constant can have.
    #[inline]
    fn bytes(&self, index: Option<u64>) -> &[u8] {
        static ZERO: [u8; super::number::MAX_WIDTH as usize / 4] = [0; _];
        let at = match &self.layout {
            Layout::Dense => index.map(|index| index as usize),
            Layout::Splat => Some(0),
            Layout::Sparse(entries) => index
                .and_then(|index| entries.binary_search_by_key(&index, |entry| entry.0).ok())
                .map(|at| entries[at].1),
        };
        at.map_or_else(|| &ZERO[..self.ty.byte_size().unwrap_or(0)], |at| self.data.get(at))
    }

    fn check<T: Element>(&self) -> Result<(), ValueError> {
        if T::accepts(self.ty) {
            return Ok(());
        }
        Err(self.mismatch(format!("a value of type {} cannot be read as `{}`", self.ty, type_name::<T>())))
    }

    fn mismatch(&self, message: String) -> ValueError {
        ValueError::mismatch(self.span.clone(), message)
    }
}

impl fmt::Debug for Elements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Elements").field("element_type", &self.ty).field("shape", &self.shape).finish_non_exhaustive()
    }
}
