//! The builtin float formats, and conversion to and from `f64`.

use std::fmt;

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float as _, FloatConvert};

/// What a format has besides finite numbers.
#[derive(Clone, Copy, PartialEq)]
enum Specials {
    /// The top exponent is for infinities and NaNs.
    Ieee,
    /// All ones is NaN.
    NanAllOnes,
    /// The bits of negative zero are NaN.
    NanNegativeZero,
    /// Nothing.
    None,
}

/// For the formats narrower than `f64`; `rustc_apfloat` lacks most of them.
struct Layout {
    exponent: u32,
    mantissa: u32,
    bias: i32,
    specials: Specials,
}

macro_rules! formats {
    ($($variant:ident $name:literal $width:literal: $exponent:literal $mantissa:literal $bias:literal $specials:ident,)*) => {
        /// A builtin float type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatFormat {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl FloatFormat {
            pub(crate) const NAMES: &[&str] = &[$($name),*];

            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// How many bits a value has.
            pub fn width(self) -> u32 {
                match self { $(Self::$variant => $width,)* }
            }

            fn layout(self) -> Layout {
                match self {
                    $(Self::$variant => Layout {
                        exponent: $exponent, mantissa: $mantissa, bias: $bias, specials: Specials::$specials,
                    },)*
                }
            }
        }

        /// The name of the type in MLIR.
        impl fmt::Display for FloatFormat {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(match self { $(Self::$variant => $name,)* })
            }
        }
    };
}

// Name and width: bits of exponent, bits of mantissa, bias, special values.
formats! {
    F16 "f16" 16: 5 10 15 Ieee,
    Bf16 "bf16" 16: 8 7 127 Ieee,
    Tf32 "tf32" 19: 8 10 127 Ieee,
    F32 "f32" 32: 8 23 127 Ieee,
    F64 "f64" 64: 11 52 1023 Ieee,
    F80 "f80" 80: 15 64 16383 Ieee,
    F128 "f128" 128: 15 112 16383 Ieee,
    F8E5M2 "f8E5M2" 8: 5 2 15 Ieee,
    F8E4M3 "f8E4M3" 8: 4 3 7 Ieee,
    F8E3M4 "f8E3M4" 8: 3 4 3 Ieee,
    F8E4M3Fn "f8E4M3FN" 8: 4 3 7 NanAllOnes,
    F8E5M2Fnuz "f8E5M2FNUZ" 8: 5 2 16 NanNegativeZero,
    F8E4M3Fnuz "f8E4M3FNUZ" 8: 4 3 8 NanNegativeZero,
    F8E4M3B11Fnuz "f8E4M3B11FNUZ" 8: 4 3 11 NanNegativeZero,
    F8E8M0Fnu "f8E8M0FNU" 8: 8 0 127 NanAllOnes,
    F8E5M3Fnu "f8E5M3FNU" 8: 5 3 15 NanAllOnes,
    F6E2M3Fn "f6E2M3FN" 6: 2 3 1 None,
    F6E3M2Fn "f6E3M2FN" 6: 3 2 3 None,
    F4E2M1Fn "f4E2M1FN" 4: 2 1 1 None,
}

impl FloatFormat {
    /// Rounds to the nearest value, ties to even. `None` for a negative number in a format that
    /// has no sign.
    #[inline]
    pub(super) fn round(self, value: f64) -> Option<u128> {
        let double = || Double::from_bits(value.to_bits().into());
        Some(match self {
            Self::F32 => (value as f32).to_bits().into(),
            Self::F64 => value.to_bits().into(),
            Self::F80 => FloatConvert::<X87DoubleExtended>::convert(double(), &mut false).value.to_bits(),
            Self::F128 => FloatConvert::<Quad>::convert(double(), &mut false).value.to_bits(),
            _ if value < 0.0 && !self.is_signed() => return None,
            _ => self.layout().round(value.abs(), value.is_sign_negative() && self.is_signed()).into(),
        })
    }

    /// Exact, except for the formats wider than `f64`.
    pub(super) fn to_f64(self, bits: u128) -> f64 {
        let narrow = |double: Double| f64::from_bits(double.to_bits() as u64);
        match self {
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits as u64),
            Self::F80 => narrow(X87DoubleExtended::from_bits(bits).convert(&mut false).value),
            Self::F128 => narrow(Quad::from_bits(bits).convert(&mut false).value),
            _ => self.layout().to_f64(bits as u32),
        }
    }

    /// All the digits of a finite value that `f64` cannot hold.
    pub(super) fn wide_digits(self, bits: u128) -> Option<String> {
        fn digits(value: impl rustc_apfloat::Float) -> Option<String> {
            value.is_finite().then(|| value.to_string())
        }
        match self {
            _ if self.round(self.to_f64(bits)) == Some(bits) => None,
            Self::F80 => digits(X87DoubleExtended::from_bits(bits)),
            Self::F128 => digits(Quad::from_bits(bits)),
            _ => None,
        }
    }

    fn is_signed(self) -> bool {
        let layout = self.layout();
        self.width() > layout.exponent + layout.mantissa
    }
}

impl Layout {
    fn sign(&self) -> u32 {
        1 << (self.exponent + self.mantissa)
    }

    fn infinity(&self) -> u32 {
        self.sign() - (1 << self.mantissa)
    }

    /// Without a mantissa there is no zero and no subnormal: the exponent 0 is an ordinary one.
    fn least_exponent(&self) -> i32 {
        i32::from(self.mantissa > 0) - self.bias
    }

    fn round(&self, magnitude: f64, negative: bool) -> u32 {
        let least = self.least_exponent();
        let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).clamp(least, 256);
        let units = (magnitude * power_of_two(self.mantissa as i32 - exponent)).round_ties_even().min(1e9) as u32;
        // A mantissa that rounds up to the next power of two carries into the exponent.
        let bits = ((((exponent - least) as u32) << self.mantissa) + units).saturating_sub((self.mantissa == 0).into());
        let sign = if negative { self.sign() } else { 0 };
        match self.specials {
            Specials::Ieee => sign | bits.min(self.infinity()),
            // Text past the range of `f64` is an infinity by now, which LLVM turns to zero in these formats.
            Specials::None if magnitude.is_infinite() => sign,
            Specials::NanAllOnes | Specials::None => sign | bits.min(self.sign() - 1),
            Specials::NanNegativeZero if bits == 0 || bits >= self.sign() => bits.min(self.sign()),
            Specials::NanNegativeZero => sign | bits,
        }
    }

    fn to_f64(&self, bits: u32) -> f64 {
        let (negative, magnitude) = (bits & self.sign() != 0, bits & (self.sign() - 1));
        let value = match self.specials {
            Specials::Ieee if magnitude == self.infinity() => f64::INFINITY,
            Specials::Ieee if magnitude > self.infinity() => f64::NAN,
            Specials::NanAllOnes if magnitude == self.sign() - 1 => f64::NAN,
            Specials::NanNegativeZero if negative && magnitude == 0 => f64::NAN,
            _ => {
                let exponent = (magnitude >> self.mantissa) as i32 - self.bias;
                let leading = u32::from(exponent >= self.least_exponent()) << self.mantissa;
                let units = leading | magnitude & ((1 << self.mantissa) - 1);
                f64::from(units) * power_of_two(exponent.max(self.least_exponent()) - self.mantissa as i32)
            }
        };
        if negative { -value } else { value }
    }
}

fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}
