//! A constant as a line of text or JSON.

use std::io::{Result, Write};

use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Elements, Scalar};
use serde_json::json;

use super::entry::Constant;
use crate::report::{self, Place};

/// A sparse constant with more elements is given by its stored entries, not expanded.
const MAX_EXPANDED: u64 = 1 << 24;

pub fn text(file: &str, constant: &Constant, values: bool, out: &mut impl Write) -> Result<()> {
    let element_type = escape_controls(constant.element_type.as_deref().unwrap_or("?"));
    let shape = constant.shape.as_ref().map_or("[?]".into(), |shape| format!("{shape:?}"));
    write!(out, "{}: {} {element_type} {shape}", Place(file, constant.position), constant.kind)?;
    if constant.elements.as_ref().is_ok_and(Elements::is_splat) {
        write!(out, " splat")?;
    }
    if let Some(name) = &constant.name {
        write!(out, " ({})", escape_controls(name))?;
    }
    if let (Ok(elements), true) = (&constant.elements, values) {
        write!(out, " = ")?;
        match is_too_sparse(constant) {
            true => list(out, ", ", stored(elements), |out, (index, value)| write!(out, "{index}: {value}"))?,
            false => list(out, ", ", flat(elements), |out, value| write!(out, "{value}"))?,
        }
    }
    writeln!(out)
}

pub fn json(file: &str, constant: &Constant, values: bool, out: &mut impl Write) -> Result<()> {
    let object = report::json(&json!({
        "file": file,
        "line": constant.position.line,
        "column": constant.position.column,
        "name": constant.name,
        "kind": constant.kind,
        "element_type": constant.element_type,
        "shape": constant.shape,
        "splat": constant.elements.as_ref().is_ok_and(Elements::is_splat),
    }));
    // The values are streamed: a `serde_json::Value` of them would take many times their memory.
    out.write_all(&object.as_bytes()[..object.len() - 1])?;
    match &constant.elements {
        _ if !values => {}
        Err(_) => write!(out, r#","values":null"#)?,
        Ok(elements) if is_too_sparse(constant) => {
            write!(out, r#","values":null,"sparse_values":"#)?;
            list(out, ",", stored(elements), |out, (index, value)| {
                write!(out, "[{index},")?;
                json_value(out, &value)?;
                write!(out, "]")
            })?;
        }
        Ok(elements) => {
            write!(out, r#","values":"#)?;
            list(out, ",", flat(elements), |out, value| json_value(out, &value))?;
        }
    }
    writeln!(out, "}}")
}

fn is_too_sparse(constant: &Constant) -> bool {
    constant.kind == "sparse" && constant.elements.as_ref().is_ok_and(|elements| elements.len() > MAX_EXPANDED)
}

fn flat(elements: &Elements) -> impl Iterator<Item = Scalar> {
    elements.values().into_iter().flatten().take(if elements.is_splat() { 1 } else { usize::MAX })
}

fn stored(elements: &Elements) -> impl Iterator<Item = (u64, Scalar)> {
    elements.stored_values().into_iter().flatten()
}

fn list<T, W: Write>(
    out: &mut W,
    comma: &str,
    items: impl Iterator<Item = T>,
    write: impl Fn(&mut W, T) -> Result<()>,
) -> Result<()> {
    write!(out, "[")?;
    for (at, item) in items.enumerate() {
        out.write_all(if at == 0 { b"" } else { comma.as_bytes() })?;
        write(out, item)?;
    }
    write!(out, "]")
}

pub fn json_value(out: &mut impl Write, value: &Scalar) -> Result<()> {
    match value {
        Scalar::Float(float) => match float.to_string().as_str() {
            "NaN" => write!(out, r#""NaN""#),
            "inf" => write!(out, r#""Infinity""#),
            "-inf" => write!(out, r#""-Infinity""#),
            digits => out.write_all(digits.as_bytes()),
        },
        Scalar::Complex(pair) => list(out, ",", [&pair.re, &pair.im].into_iter(), json_value),
        Scalar::String(bytes) => out.write_all(report::json(&json!(String::from_utf8_lossy(bytes))).as_bytes()),
        _ => write!(out, "{value}"),
    }
}
