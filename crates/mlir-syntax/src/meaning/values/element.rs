//! The types of elements, and the Rust types that they can be read as.

use std::fmt;

use half::{bf16, f16};
use num_complex::Complex;

use crate::FloatFormat;

/// Whether an integer type is `i8`, `si8` or `ui8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// `i8`
    Signless,
    /// `si8`
    Signed,
    /// `ui8`
    Unsigned,
}

/// An integer, float or index type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NumberType {
    /// `i32`, `si8`, `ui1`
    Integer {
        /// In bits.
        width: u32,
        /// How the top bit is read.
        signedness: Signedness,
    },
    /// `index`, whose constants have 64 bits.
    Index,
    /// `f32`, `bf16`, `f8E4M3FN`
    Float(FloatFormat),
}

impl NumberType {
    pub(super) const BOOLEAN: Self = Self::Integer { width: 1, signedness: Signedness::Signless };

    /// How many bits a value has.
    pub fn width(self) -> u32 {
        match self {
            Self::Integer { width, .. } => width,
            Self::Index => 64,
            Self::Float(format) => format.width(),
        }
    }

    pub(super) fn size(self) -> usize {
        self.width().div_ceil(8) as usize
    }
}

/// The name of the type in MLIR.
impl fmt::Display for NumberType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer { width, signedness: Signedness::Signless } => write!(f, "i{width}"),
            Self::Integer { width, signedness: Signedness::Signed } => write!(f, "si{width}"),
            Self::Integer { width, signedness: Signedness::Unsigned } => write!(f, "ui{width}"),
            Self::Index => f.write_str("index"),
            Self::Float(format) => format.fmt(f),
        }
    }
}

/// What the elements of a constant are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ElementType {
    /// Integers or floats.
    Number(NumberType),
    /// Pairs of them.
    Complex(NumberType),
    /// Strings, which stand for the values of any other type.
    String,
}

impl ElementType {
    /// The bytes that an element takes. `None` for strings.
    pub fn byte_size(self) -> Option<usize> {
        match self {
            Self::Number(number) => Some(number.size()),
            Self::Complex(part) => Some(2 * part.size()),
            Self::String => None,
        }
    }
}

/// The name of the type in MLIR, or `string`.
impl fmt::Display for ElementType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Complex(part) => write!(f, "complex<{part}>"),
            Self::String => f.write_str("string"),
        }
    }
}

/// A Rust type that values can be read as.
///
/// | Rust | MLIR |
/// | --- | --- |
/// | `bool` | `i1`, `si1`, `ui1` |
/// | `i8` to `i128` | signless and signed integers of that width; `i64` also `index` |
/// | `u8` to `u128` | signless and unsigned integers of that width; `u64` also `index` |
/// | `f32`, `f64`, [`f16`](struct@f16), [`bf16`], any [`FloatElement`] | that format |
/// | [`Complex<T>`] | `complex<T>` |
/// | `Vec<u8>` | strings |
/// | [`Scalar`](crate::Scalar) | anything |
pub trait Element: Read {}

impl<T: Read> Element for T {}

/// Seals [`Element`].
pub trait Read: Sized {
    fn accepts(ty: ElementType) -> bool;

    /// `bytes` is one element of an accepted type, little-endian.
    fn read(ty: ElementType, bytes: &[u8]) -> Self;
}

/// A float type of your own, which makes it an [`Element`].
///
/// ```
/// use mlir_syntax::{Document, FloatElement, FloatFormat};
///
/// struct Fp8(u8);
///
/// impl FloatElement for Fp8 {
///     const FORMAT: FloatFormat = FloatFormat::F8E4M3Fn;
///
///     fn from_bits(bits: u128) -> Self {
///         Self(bits as u8)
///     }
/// }
///
/// let document = Document::parse("#w = dense<[1.0, -2.0]> : tensor<2xf8E4M3FN>");
/// let weights = document.constants().next().unwrap().elements()?;
/// assert_eq!(weights.get::<Fp8>(1)?.0, 0xC0);
/// # Ok::<(), mlir_syntax::ValueError>(())
/// ```
pub trait FloatElement: Sized {
    /// The one format that is read as this type.
    const FORMAT: FloatFormat;

    /// Makes a value from the low [`width`](FloatFormat::width) bits. The others are zero.
    fn from_bits(bits: u128) -> Self;
}

/// The low `width` bits, of at most 16 bytes.
#[inline]
pub(super) fn low_bits(bytes: &[u8], width: u32) -> u128 {
    let mut all = [0; 16];
    all[..bytes.len()].copy_from_slice(bytes);
    u128::from_le_bytes(all) & u128::MAX.unbounded_shr(128 - width)
}

impl<T: FloatElement> Read for T {
    fn accepts(ty: ElementType) -> bool {
        ty == ElementType::Number(NumberType::Float(T::FORMAT))
    }

    #[inline]
    fn read(_: ElementType, bytes: &[u8]) -> Self {
        let width = T::FORMAT.width();
        T::from_bits(low_bits(&bytes[..width.div_ceil(8) as usize], width))
    }
}

macro_rules! floats {
    ($($float:ty: $format:ident),*) => {$(
        impl FloatElement for $float {
            const FORMAT: FloatFormat = FloatFormat::$format;

            #[inline]
            fn from_bits(bits: u128) -> Self {
                <$float>::from_bits(bits as _)
            }
        }
    )*};
}

floats!(f32: F32, f64: F64, f16: F16, bf16: Bf16);

macro_rules! integers {
    ($own:ident: $($integer:ty),*) => {$(
        impl Read for $integer {
            fn accepts(ty: ElementType) -> bool {
                match ty {
                    ElementType::Number(NumberType::Integer { width, signedness }) => {
                        width == Self::BITS && matches!(signedness, Signedness::Signless | Signedness::$own)
                    }
                    ElementType::Number(NumberType::Index) => Self::BITS == 64,
                    _ => false,
                }
            }

            #[inline]
            fn read(_: ElementType, bytes: &[u8]) -> Self {
                low_bits(&bytes[..size_of::<Self>()], Self::BITS) as Self
            }
        }
    )*};
}

integers!(Signed: i8, i16, i32, i64, i128);
integers!(Unsigned: u8, u16, u32, u64, u128);

impl Read for bool {
    fn accepts(ty: ElementType) -> bool {
        matches!(ty, ElementType::Number(NumberType::Integer { width: 1, .. }))
    }

    fn read(_: ElementType, bytes: &[u8]) -> Self {
        bytes[0] & 1 != 0
    }
}

impl<T: Read> Read for Complex<T> {
    fn accepts(ty: ElementType) -> bool {
        matches!(ty, ElementType::Complex(part) if T::accepts(ElementType::Number(part)))
    }

    fn read(ty: ElementType, bytes: &[u8]) -> Self {
        let part = if let ElementType::Complex(part) = ty { ElementType::Number(part) } else { ty };
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        Self::new(T::read(part, real), T::read(part, imaginary))
    }
}

impl Read for Vec<u8> {
    fn accepts(ty: ElementType) -> bool {
        ty == ElementType::String
    }

    fn read(_: ElementType, bytes: &[u8]) -> Self {
        bytes.to_vec()
    }
}
