//! Writes a safetensors file. The crate of that name wants each tensor whole in memory, and a
//! splat must not be expanded there.

use std::collections::{HashMap, HashSet};
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use mlir_syntax::{ElementType, Elements, FloatFormat, NumberType, Signedness};
use mlir_syntax_host::write::{Kind, Output};
use serde_json::{Map, Value, json};

use super::entry::Constant;
use crate::input::Input;
use crate::report::{Place, note};

/// The readers of the format refuse a longer header.
const MAX_HEADER: usize = 100_000_000;

const METADATA: &str = "__metadata__";

const SAFETENSORS: Kind = Kind { name: "a safetensors file", extensions: &["safetensors"], starts_so: |_| false };

pub struct Export {
    output: Output,
    limit: ByteSize,
    bytes: u64,
    names: HashSet<String>,
    tensors: Vec<Tensor>,
    /// The name of the tensor for each resource that is exported: by its place, type and shape.
    resources: HashMap<String, String>,
    /// The other names of such a tensor. The format cannot give two names the same bytes.
    aliases: Map<String, Value>,
}

struct Tensor {
    name: String,
    dtype: String,
    bytes: u64,
    elements: Elements,
}

impl Export {
    pub fn new(path: &Path, inputs: &[Input], limit: ByteSize) -> Result<Self> {
        let output = Output::new(path, &SAFETENSORS, inputs.iter().map(Input::argument))?;
        let named_so = output.is_stream() || path.extension().is_some_and(|extension| extension == "safetensors");
        ensure!(named_so, "{}: the name of the file to export must end in .safetensors", path.display());
        let is_terminal = path == Path::new("-") && io::stdout().is_terminal();
        ensure!(!is_terminal, "an export is not text; send it to a file or a pipe");
        let (tensors, resources, aliases) = Default::default();
        Ok(Self { output, limit, bytes: 0, names: HashSet::from([METADATA.into()]), tensors, resources, aliases })
    }

    /// Passes over a constant that could not be decoded, and names one that the format cannot hold.
    pub fn add(&mut self, file: &str, constant: Constant) -> Result<()> {
        let place = Place(file, constant.position).to_string();
        let Ok(elements) = constant.elements else { return Ok(()) };
        // A reader multiplies the sizes, even where one of them is 0.
        let is_countable =
            elements.shape().iter().try_fold(128_u64, |bits, &size| bits.checked_mul(size.max(1))).is_some();
        let Some(dtype) = dtype(elements.element_type()) else {
            note(format_args!(
                "{place}: skipped: safetensors has no type for {}",
                constant.element_type.unwrap_or_default()
            ));
            return Ok(());
        };
        let bits = u128::from(elements.len()) * u128::from(width(&elements));
        if (elements.is_empty() && !is_countable) || bits % 8 != 0 {
            note(format_args!("{place}: skipped: safetensors cannot hold its shape"));
            return Ok(());
        }
        let resource = constant.blob.map(|blob| format!("{} {dtype} {:?}", Place(file, blob), elements.shape()));
        if let Some(first) = resource.as_ref().and_then(|resource| self.resources.get(resource)) {
            if let Some(name) = constant.name.filter(|name| self.names.insert(name.clone())) {
                self.aliases.insert(name, json!(first));
            }
            return Ok(());
        }
        let bytes = size(&elements);
        self.bytes = self.bytes.saturating_add(bytes);
        ensure!(
            self.bytes <= self.limit.0,
            "{place}: this constant of {} takes the export past the limit of {}, so nothing was written; \
             raise it with --export-limit",
            ByteSize(bytes),
            self.limit,
        );
        let mut name = constant.name.filter(|name| !self.names.contains(name)).unwrap_or(place);
        while !self.names.insert(name.clone()) {
            name.push('\'');
        }
        self.resources.extend(resource.map(|resource| (resource, name.clone())));
        self.tensors.push(Tensor { name, dtype, bytes, elements });
        Ok(())
    }

    pub fn abandon(self, reason: &str) {
        note(format_args!("{}: nothing was written, because {reason}", self.output.path().display()));
    }

    pub fn write(mut self) -> Result<()> {
        // With the widest first, each tensor is aligned to its elements.
        self.tensors.sort_by_key(|tensor| std::cmp::Reverse(tensor.elements.element_type().byte_size()));
        let (mut header, mut offset) = (Map::new(), 0);
        if !self.aliases.is_empty() {
            header.insert(METADATA.into(), Value::Object(self.aliases));
        }
        for Tensor { name, dtype, bytes, elements } in &self.tensors {
            let entry = json!({"dtype": dtype, "shape": elements.shape(), "data_offsets": [offset, offset + bytes]});
            header.insert(name.clone(), entry);
            offset += bytes;
        }
        let mut header = Value::Object(header).to_string().into_bytes();
        header.resize(header.len().next_multiple_of(8), b' ');
        ensure!(
            header.len() <= MAX_HEADER,
            "{}: too many constants for one safetensors file",
            self.output.path().display()
        );
        self.output.write(|mut out| {
            out.write_all(&(header.len() as u64).to_le_bytes())?;
            out.write_all(&header)?;
            self.tensors.iter().try_for_each(|Tensor { elements, .. }| match width(elements) {
                width @ ..8 => elements.write_le_bytes(&mut Packer { out: &mut *out, width, bits: 0, count: 0 }),
                _ => elements.write_le_bytes(&mut out),
            })
        })?;
        let tensors =
            if self.tensors.len() == 1 { "1 tensor".into() } else { format!("{} tensors", self.tensors.len()) };
        note(format_args!("wrote {tensors}, {}, to {}", ByteSize(self.bytes), self.output.path().display()));
        Ok(())
    }
}

/// The bytes that the values take in the file.
pub fn size(elements: &Elements) -> u64 {
    (u128::from(elements.len()) * u128::from(width(elements))).div_ceil(8).try_into().unwrap_or(u64::MAX)
}

/// The bits that an element takes in the file.
fn width(elements: &Elements) -> u32 {
    match elements.element_type() {
        ElementType::Number(NumberType::Float(format)) => format.width(),
        other => 8 * other.byte_size().unwrap_or(0) as u32,
    }
}

/// Takes a byte for each element of 4 or 6 bits, and writes them end to end, the lowest bits first.
struct Packer<W> {
    out: W,
    width: u32,
    bits: u32,
    count: u32,
}

impl<W: Write> Write for Packer<W> {
    fn write(&mut self, elements: &[u8]) -> io::Result<usize> {
        for &element in elements {
            self.bits |= (u32::from(element) & ((1 << self.width) - 1)) << self.count;
            self.count += self.width;
            if self.count >= 8 {
                self.out.write_all(&[self.bits as u8])?;
                (self.bits, self.count) = (self.bits >> 8, self.count - 8);
            }
        }
        Ok(elements.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn dtype(element_type: ElementType) -> Option<String> {
    let name = match element_type {
        ElementType::Complex(NumberType::Float(FloatFormat::F32)) => "C64",
        ElementType::Number(NumberType::Index) => "I64",
        ElementType::Number(NumberType::Integer { width: 1, .. }) => "BOOL",
        ElementType::Number(NumberType::Integer { width: width @ (8 | 16 | 32 | 64), signedness }) => {
            return Some(format!("{}{width}", if signedness == Signedness::Unsigned { 'U' } else { 'I' }));
        }
        ElementType::Number(NumberType::Float(format)) => match format {
            FloatFormat::F64 => "F64",
            FloatFormat::F32 => "F32",
            FloatFormat::F16 => "F16",
            FloatFormat::Bf16 => "BF16",
            FloatFormat::F8E5M2 => "F8_E5M2",
            FloatFormat::F8E4M3Fn => "F8_E4M3",
            FloatFormat::F8E8M0Fnu => "F8_E8M0",
            FloatFormat::F8E5M2Fnuz => "F8_E5M2FNUZ",
            FloatFormat::F8E4M3Fnuz => "F8_E4M3FNUZ",
            FloatFormat::F6E2M3Fn => "F6_E2M3",
            FloatFormat::F6E3M2Fn => "F6_E3M2",
            FloatFormat::F4E2M1Fn => "F4",
            _ => return None,
        },
        _ => return None,
    };
    Some(name.into())
}
