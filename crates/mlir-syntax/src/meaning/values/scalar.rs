//! Values whose type is known only at run time.

use std::fmt;

use num_bigint::BigInt;
use num_complex::Complex;

use super::element::{Read, low_bits};
use crate::{ElementType, FloatFormat, NumberType, Signedness};

/// A value of any element type.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scalar {
    /// An `i1`.
    Boolean(bool),
    /// Any other integer, or an index. Signless ones are read as signed.
    Integer(Integer),
    /// A float of any format.
    Float(Float),
    /// A pair of integers or floats.
    Complex(Box<Complex<Scalar>>),
    /// The bytes of a string.
    String(Vec<u8>),
}

/// An integer of any width. It prints in decimal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Integer(Digits);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Digits {
    Few(i128),
    Many(BigInt),
}

impl Integer {
    /// The value, if it fits.
    pub fn to_i128(&self) -> Option<i128> {
        match self.0 {
            Digits::Few(value) => Some(value),
            Digits::Many(_) => None,
        }
    }

    fn new(bytes: &[u8], width: u32, signed: bool) -> Self {
        if width < 128 {
            let bits = low_bits(bytes, width) as i128;
            let negative = signed && width > 0 && bits >> (width - 1) != 0;
            return Self(Digits::Few(if negative { bits | -1 << width } else { bits }));
        }
        let modulus = BigInt::from(1) << width;
        let mut value = BigInt::from_bytes_le(num_bigint::Sign::Plus, bytes) % &modulus;
        if signed && value.bit(u64::from(width) - 1) {
            value -= modulus;
        }
        Self(i128::try_from(&value).map_or(Digits::Many(value), Digits::Few))
    }
}

impl fmt::Display for Integer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Digits::Few(value) => value.fmt(f),
            Digits::Many(value) => value.fmt(f),
        }
    }
}

/// A float of any format. Two are equal if their formats and bits are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Float {
    format: FloatFormat,
    bits: u128,
}

impl Float {
    /// Its format.
    pub fn format(self) -> FloatFormat {
        self.format
    }

    /// Its bits, in the low end.
    pub fn to_bits(self) -> u128 {
        self.bits
    }

    /// Its value: exact, except that `f80` and `f128` are rounded.
    pub fn to_f64(self) -> f64 {
        self.format.to_f64(self.bits)
    }
}

/// Decimal text that gives the same value when read as `f64`, or as its own format if that is wider;
/// otherwise `NaN`, `inf` or `-inf`.
impl fmt::Display for Float {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.format.width() > 64).then(|| self.format.wide_digits(self.bits)).flatten() {
            Some(digits) => f.write_str(&digits),
            None => write!(f, "{:?}", self.to_f64()),
        }
    }
}

/// As MLIR would spell it, but for floats that are not finite.
impl fmt::Display for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Float(value) => value.fmt(f),
            Self::Complex(value) => write!(f, "({}, {})", value.re, value.im),
            Self::String(bytes) => {
                f.write_str("\"")?;
                for &byte in bytes {
                    match byte {
                        b' '..=b'~' if byte != b'"' && byte != b'\\' => write!(f, "{}", char::from(byte))?,
                        _ => write!(f, "\\{byte:02X}")?,
                    }
                }
                f.write_str("\"")
            }
        }
    }
}

impl Read for Scalar {
    fn accepts(_: ElementType) -> bool {
        true
    }

    fn read(ty: ElementType, bytes: &[u8]) -> Self {
        match ty {
            ElementType::Number(NumberType::BOOLEAN) => Self::Boolean(bool::read(ty, bytes)),
            ElementType::Number(NumberType::Float(format)) => {
                Self::Float(Float { format, bits: low_bits(bytes, format.width()) })
            }
            ElementType::Number(number) => {
                let unsigned = matches!(number, NumberType::Integer { signedness: Signedness::Unsigned, .. });
                Self::Integer(Integer::new(bytes, number.width(), !unsigned))
            }
            ElementType::Complex(_) => Self::Complex(Box::new(Complex::read(ty, bytes))),
            ElementType::String => Self::String(bytes.to_vec()),
        }
    }
}
