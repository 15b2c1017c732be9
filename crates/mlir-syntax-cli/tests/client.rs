//! A client that uses every released Rust item, with its signature and its traits. It stops compiling
//! when one is removed or changed. Add lines; never change one.
#![allow(dead_code, reason = "compiling is the test")]

use std::borrow::Cow;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;

use mlir_syntax::half::{bf16, f16};
use mlir_syntax::highlight::{self, Highlighter};
use mlir_syntax::num_complex::Complex;
use mlir_syntax::source::{self, ReadError};
use mlir_syntax::tree_sitter::{Language, Node, Tree};
use mlir_syntax::{
    Attribute, AttributeKind, Block, ColumnUnit, Completions, Diagnostic, DiagnosticKind, Dimension, Document,
    EditError, Element, ElementType, Elements, Float, FloatElement, FloatFormat, Integer, Lines, Name, NameKind,
    NumberType, Operation, Position, Region, RenameError, Scalar, Signedness, Span, Symbol, SymbolKind, Type, TypeKind,
    ValueError, ValueErrorKind, tc,
};

/// Each expression has the type after its `=>`.
macro_rules! typed {
    ($($value:expr => $ty:ty;)*) => { $(let _: $ty = $value;)* };
}

/// Each type has the traits, and can be shared between threads.
macro_rules! implement {
    ([$($bounds:tt)*] $($ty:ty),*) => {{
        fn has<T: Send + Sync + Unpin + $($bounds)*>() {}
        $(has::<$ty>();)*
    }};
}

/// The enum has these variants without fields.
macro_rules! variants {
    ($ty:ty: $($variant:ident)*) => { let _ = [$(<$ty>::$variant),*]; };
}

fn item<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next()
}

fn grammars() {
    use tree_sitter_mlir::{self as mlir, tc};
    typed! {
        [mlir::LANGUAGE.into(), tc::LANGUAGE.into()] => [Language; 2];
        [mlir::NODE_TYPES, mlir::HIGHLIGHTS_QUERY, mlir::INJECTIONS_QUERY, mlir::LOCALS_QUERY] => [&str; 4];
        [mlir::TAGS_QUERY, tc::NODE_TYPES, tc::HIGHLIGHTS_QUERY, tc::LOCALS_QUERY, tc::TAGS_QUERY] => [&str; 5];
        mlir_syntax_lsp::serve(io::empty(), io::sink()) => io::Result<bool>;
    }
}

fn documents<'d>(document: &'d Document, tc: &'d tc::Document, lines: Lines, position: Position) {
    typed! {
        [Document::parse(""), Document::parse(Vec::new())] => [Document; 2];
        document.clone().edit(0..0, "") => Result<(), EditError>;
        [document.text(), tc.text()] => [&'d [u8]; 2];
        [document.tree(), tc.tree()] => [&'d Tree; 2];
        [document.lines(), tc.lines()] => [Lines<'d>; 2];
        [document.diagnostics(), tc.diagnostics()] => [Vec<Diagnostic>; 2];
        [item(document.operations()), item(document.walk())] => [Option<Operation<'d>>; 2];
        [item(document.constants()), document.constant_at(0)] => [Option<Attribute<'d>>; 2];
        [item(document.names()), document.name_at(0)] => [Option<Name<'d>>; 2];
        item(document.symbols()) => Option<Symbol<'d>>;
        document.completions(0) => Completions<'d>;
        [document.position(0), lines.position(0, ColumnUnit::Utf8), Position { line: 1, column: 1 }] => [Position; 3];
        lines.offset(position, ColumnUnit::Utf16) => Option<usize>;
        lines.span(1) => Option<std::ops::Range<usize>>;
        tc::Document::parse("") => tc::Document;
        item(tc.definitions()) => Option<tc::Definition<'d>>;
        [source::read(io::empty()), source::read_file("")] => [Result<Vec<u8>, ReadError>; 2];
        [ReadError::Io(io::Error::other("")), io::Error::other("").into()] => [ReadError; 2];
        source::MAX_LEN => usize;
    }
    variants!(ColumnUnit: Character Utf8 Utf16);
    variants!(EditError: OutOfRange TooLarge);
    variants!(ReadError: Folder TooLarge WideText Bytecode);
}

fn views<'d>(op: Operation<'d>, region: Region<'d>, block: Block<'d>, ty: Type<'d>, attribute: Attribute<'d>) {
    typed! {
        [op.span(), region.span(), block.span(), ty.span(), attribute.span()] => [Span; 5];
        [op.name(), op.text(), region.text(), block.text(), ty.text(), attribute.text()] => [Cow<'d, str>; 6];
        [op.node(), region.node(), block.node(), ty.node(), attribute.node()] => [Node<'d>; 5];
        op.dialect() => Option<Cow<'d, str>>;
        op.is_generic() => bool;
        [item(op.results()), item(op.operands()), item(op.arguments()), item(op.successors())] => [Option<Name<'d>>; 4];
        [op.symbol(), block.label(), item(block.arguments()), attribute.symbol()] => [Option<Name<'d>>; 4];
        [op.parent(), item(op.walk()), item(block.operations())] => [Option<Operation<'d>>; 3];
        item(op.regions()) => Option<Region<'d>>;
        item(region.blocks()) => Option<Block<'d>>;
        [item(op.attributes()), attribute.entries().and_then(item)] => [Option<(Cow<'d, str>, Attribute<'d>)>; 2];
        [op.attribute(""), item(op.unnamed_attributes()), op.location()] => [Option<Attribute<'d>>; 3];
        [attribute.items().and_then(item), attribute.get(""), Some(attribute.resolve())] => [Option<Attribute<'d>>; 3];
        [item(op.types()), attribute.ty(), ty.element_type(), Some(ty.resolve())] => [Option<Type<'d>>; 4];
        [item(ty.members()), item(ty.inputs()), item(ty.results())] => [Option<Type<'d>>; 3];
        attribute.kind() => AttributeKind;
        attribute.value::<i8>() => Result<i8, ValueError>;
        attribute.elements() => Result<Elements, ValueError>;
        [ty.kind(), TypeKind::Number(NumberType::Index)] => [TypeKind; 2];
        ty.shape() => Option<Vec<Dimension>>;
        |dimension| match dimension {
            Dimension::Fixed(size) | Dimension::Scalable(size) => size,
            Dimension::Dynamic => 0,
        } => fn(Dimension) -> u64;
    }
    variants!(TypeKind: None Token Complex Tuple Function Tensor Memref Vector Dialect Unknown);
    variants!(AttributeKind: Unit Boolean Integer Float String SymbolReference Array Dictionary DenseArray DenseElements
        SparseElements DenseResource OpaqueElements Distinct StridedLayout AffineMap AffineSet Location Type Dialect Unknown);
}

fn names<'d>(name: Name<'d>, symbol: Symbol<'d>, completions: Completions<'d>, definition: tc::Definition<'d>) {
    typed! {
        name.kind() => NameKind;
        name.kind().sigil() => char;
        [name.span(), symbol.span, completions.typed, definition.name_span] => [Span; 4];
        [name.bare(), symbol.operation_name, definition.name, definition.class] => [Cow<'d, str>; 4];
        [name.is_definition(), name.is_argument()] => [bool; 2];
        name.result_number() => Option<u32>;
        [name.definition(), item(name.uses()), Some(symbol.name)] => [Option<Name<'d>>; 3];
        name.operation() => Option<Operation<'d>>;
        name.aliased() => Option<Attribute<'d>>;
        name.declared_type() => Option<Type<'d>>;
        name.rename("") => Result<Vec<(Span, String)>, RenameError>;
        (symbol.kind, symbol.depth) => (SymbolKind, usize);
        completions.names => Vec<Name<'d>>;
        [RenameError::Illegal(String::new()), RenameError::Collision(String::new())] => [RenameError; 2];
    }
    variants!(RenameError: Undefined);
    variants!(NameKind: Value Block Symbol AttributeAlias TypeAlias);
    variants!(SymbolKind: Function Module Variable);
}

fn values(elements: &Elements, integer: Integer, float: Float, error: &ValueError, pair: Complex<Scalar>) {
    struct Own;
    impl FloatElement for Own {
        const FORMAT: FloatFormat = FloatFormat::F80;
        fn from_bits(_: u128) -> Self {
            Self
        }
    }
    let number = NumberType::Integer { width: 1_u32, signedness: Signedness::Signless };
    typed! {
        [elements.element_type(), ElementType::Number(number), ElementType::Complex(number)] => [ElementType; 3];
        ElementType::String.byte_size() => Option<usize>;
        [number.width(), NumberType::Float(float.format()).width(), float.format().width()] => [u32; 3];
        (elements.shape(), elements.len(), elements.is_empty(), elements.is_splat()) => (&[u64], u64, bool, bool);
        elements.values::<f32>().map(item) => Result<Option<f32>, ValueError>;
        elements.stored_values::<f32>().map(item) => Result<Option<(u64, f32)>, ValueError>;
        [elements.get::<f32>(0_u64), elements.get_at::<f32>(&[0_u64])] => [Result<f32, ValueError>; 2];
        elements.permutation() => Result<Vec<usize>, ValueError>;
        elements.write_le_bytes(&mut io::sink()) => io::Result<()>;
        (integer.to_i128(), float.to_bits(), float.to_f64()) => (Option<i128>, u128, f64);
        [Scalar::Boolean(true), Scalar::Integer(integer), Scalar::Float(float)] => [Scalar; 3];
        [Scalar::Complex(Box::new(pair)), Scalar::String(vec![0_u8])] => [Scalar; 2];
        (error.kind(), error.span()) => (ValueErrorKind, Span);
        |signedness| match signedness {
            Signedness::Signless | Signedness::Signed | Signedness::Unsigned => (),
        } => fn(Signedness);
    }
    implement!([Element] i8, i16, i32, i64, i128, u8, u16, u32, u64, u128, bool, Vec<u8>, Scalar, Complex<f32>, Own);
    implement!([FloatElement] f16, bf16, f32, f64);
    variants!(ValueErrorKind: Invalid Mismatch Unavailable);
    variants!(FloatFormat: F16 Bf16 Tf32 F32 F64 F80 F128 F8E5M2 F8E4M3 F8E3M4
        F8E4M3Fn F8E5M2Fnuz F8E4M3Fnuz F8E4M3B11Fnuz F8E8M0Fnu F8E5M3Fnu F6E2M3Fn F6E3M2Fn F4E2M1Fn);
}

fn jobs(diagnostic: &Diagnostic) {
    let highlighter = Highlighter::new(highlight::Language::Mlir, highlight::Format::Plain).elide(0_usize);
    typed! {
        (diagnostic.kind(), diagnostic.span(), diagnostic.message()) => (DiagnosticKind, Span, &str);
        (diagnostic.related(), diagnostic.is_expected()) => (Option<Span>, bool);
        highlighter.write(b"", &mut io::sink()) => io::Result<()>;
        [highlight::stylesheet(), highlight::escape_controls(""), highlight::escape_html("")] => [String; 3];
    }
    variants!(DiagnosticKind: Syntax Undefined Redefined Constant);
    variants!(highlight::Language: Mlir Tc);
    variants!(highlight::Format: Plain Ansi Html);
}

fn traits() {
    implement!([Sized] Highlighter);
    implement!([Clone + Debug] Document, tc::Document, tc::Definition, Elements, Completions, Symbol);
    implement!([Clone + Debug + Eq] Diagnostic, Integer, Scalar, ValueError, RenameError);
    implement!([Copy + Debug] Lines);
    implement!([Copy + Debug + Eq] EditError, ColumnUnit, Float, ValueErrorKind, AttributeKind, TypeKind);
    implement!([Copy + Debug + Eq] highlight::Language, highlight::Format);
    implement!([Copy + Debug + Eq + Hash] Operation, Region, Block, Type, Attribute, Name, NameKind, SymbolKind);
    implement!([Copy + Debug + Eq + Hash] Dimension, DiagnosticKind, FloatFormat, Signedness, NumberType, ElementType);
    implement!([Copy + Debug + Ord + Hash] Position);
    implement!([Display] Name, SymbolKind, DiagnosticKind, FloatFormat, NumberType, ElementType, Integer, Float, Scalar);
    implement!([Error] EditError, ReadError, RenameError, ValueError);
}
