//! From the text of one number to its bytes, by the rules of LLVM's parser.

use num_bigint::{BigInt, BigUint};

use crate::text::quote::excerpt;
use crate::{FloatFormat, NumberType, Signedness};

/// LLVM allows 16 million bits, which would let a short list claim any amount of memory.
pub(super) const MAX_WIDTH: u32 = 4096;

/// Appends the value of `digits`, a number without its sign or a boolean. The error is a message.
#[inline]
pub(super) fn push(out: &mut Vec<u8>, ty: NumberType, negative: bool, digits: &[u8]) -> Result<(), String> {
    let result = match (ty, digits) {
        (NumberType::Integer { width: 1, .. }, b"true" | b"false") if !negative => {
            out.push((digits == b"true").into());
            Ok(())
        }
        (_, b"true" | b"false") => Err(Fault::Kind("a boolean")),
        (NumberType::Float(format), _) => float_bits(format, negative, digits).map(|bits| push_bits(out, ty, bits)),
        _ => push_integer(out, ty, negative, digits),
    };
    result.map_err(|fault| {
        let text = format!("{}{}", if negative { "-" } else { "" }, excerpt(digits));
        match fault {
            Fault::Malformed => format!("`{text}` is not a number"),
            Fault::Range => format!("`{text}` is out of range for {ty}"),
            Fault::Kind(found) => format!("`{text}` is {found}, and the type is {ty}"),
            Fault::NoDot => format!("`{text}` is an integer, and the type is {ty}; write `{text}.0`"),
            Fault::SignedBits => format!("`{text}` gives the bits of a float, so it takes no minus sign"),
        }
    })
}

enum Fault {
    Malformed,
    Range,
    Kind(&'static str),
    NoDot,
    SignedBits,
}

#[inline]
fn push_bits(out: &mut Vec<u8>, ty: NumberType, bits: u128) {
    // Copying a fixed length and dropping the rest is quicker than copying a variable one.
    let len = out.len() + ty.size();
    out.extend_from_slice(&bits.to_le_bytes());
    out.truncate(len);
}

/// LLVM reads decimal text as an `f64` whatever the type, and rounds that once.
#[inline]
fn float_bits(format: FloatFormat, negative: bool, digits: &[u8]) -> Result<u128, Fault> {
    if digits.starts_with(b"0x") {
        let bits = magnitude(digits)?.filter(|bits| bits.unbounded_shr(format.width()) == 0).ok_or(Fault::Range)?;
        return if negative { Err(Fault::SignedBits) } else { Ok(bits) };
    }
    match digits.iter().position(|byte| !byte.is_ascii_digit()) {
        Some(dot @ 1..) if digits[dot] == b'.' => {}
        None if !digits.is_empty() => return Err(Fault::NoDot),
        _ => return Err(Fault::Malformed),
    }
    let value: f64 = fast_float2::parse(digits).map_err(|_| Fault::Malformed)?;
    format.round(if negative { -value } else { value }).ok_or(Fault::Range)
}

fn split_radix(digits: &[u8]) -> (&[u8], u32) {
    digits.strip_prefix(b"0x").map_or((digits, 10), |hex| (hex, 16))
}

/// `None` if it takes more than 128 bits.
#[inline]
fn magnitude(text: &[u8]) -> Result<Option<u128>, Fault> {
    let (digits, radix) = split_radix(text);
    let fault = || if text.contains(&b'.') { Fault::Kind("a float") } else { Fault::Malformed };
    let digit = |&byte: &u8| char::from(byte).to_digit(radix).ok_or_else(fault);
    match digits.len() {
        0 => Err(Fault::Malformed),
        1..=15 => {
            let value = digits.iter().try_fold(0, |sum, byte| Ok(sum * u64::from(radix) + u64::from(digit(byte)?)));
            value.map(|value| Some(value.into()))
        }
        _ => digits.iter().try_fold(Some(0_u128), |sum, byte| {
            let digit = digit(byte)?;
            Ok(sum.and_then(|sum| sum.checked_mul(radix.into())?.checked_add(digit.into())))
        }),
    }
}

#[inline]
fn push_integer(out: &mut Vec<u8>, ty: NumberType, negative: bool, digits: &[u8]) -> Result<(), Fault> {
    let width = ty.width();
    let signedness = if let NumberType::Integer { signedness, .. } = ty { signedness } else { Signedness::Signed };
    // A signless type takes what either of the others does. LLVM refuses `-0`.
    let fits = |bits: u64, is_power_of_two: bool| match (negative, signedness) {
        (true, Signedness::Unsigned) => false,
        (true, _) => bits > 0 && bits - u64::from(is_power_of_two) < u64::from(width),
        (false, Signedness::Signed) => bits == 0 || bits < u64::from(width),
        (false, _) => bits <= u64::from(width),
    };
    let small = magnitude(digits)?;
    if width <= 128 {
        let value = small.filter(|value| fits((128 - value.leading_zeros()).into(), value.is_power_of_two()));
        let value = value.ok_or(Fault::Range)?;
        let bits = if negative { value.wrapping_neg() } else { value };
        push_bits(out, ty, bits & u128::MAX.unbounded_shr(128 - width));
        return Ok(());
    }
    let (digits, radix) = split_radix(digits);
    let digits = &digits[digits.iter().take_while(|&&byte| byte == b'0').count().min(digits.len() - 1)..];
    let value = (digits.len() <= width as usize).then(|| BigUint::parse_bytes(digits, radix)).flatten();
    let value = BigInt::from(value.filter(|value| fits(value.bits(), value.count_ones() == 1)).ok_or(Fault::Range)?);
    let len = out.len() + ty.size();
    out.extend(if negative { (BigInt::from(1) << width) - value } else { value }.to_bytes_le().1);
    out.resize(len, 0);
    Ok(())
}
