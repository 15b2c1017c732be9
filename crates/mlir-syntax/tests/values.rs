//! Decoding attributes. llvm.rs holds the proof of their bits.

use mlir_syntax::half::{bf16, f16};
use mlir_syntax::num_complex::Complex;
use mlir_syntax::{Attribute, Document, Element, Elements, Scalar, ValueError, ValueErrorKind};

fn with<T>(attribute: &str, read: impl FnOnce(Attribute) -> T) -> T {
    let document = Document::parse(format!("#it = {attribute}"));
    read(document.names().next().unwrap().aliased().unwrap())
}

fn value<T: Element>(attribute: &str) -> Result<T, ValueErrorKind> {
    with(attribute, |attribute| attribute.value().map_err(|error| error.kind()))
}

fn elements(attribute: &str) -> Result<Elements, ValueError> {
    with(attribute, |attribute| attribute.elements())
}

fn all<T: Element>(attribute: &str) -> Vec<T> {
    elements(attribute).unwrap().values().unwrap().collect()
}

#[test]
fn scalars() {
    assert_eq!(value("-7"), Ok(-7_i64));
    assert_eq!(value("255 : i8"), Ok(-1_i8));
    assert_eq!(value("255 : i8"), Ok(255_u8));
    assert_eq!(value("2.5 : f16"), Ok(f16::from_f32(2.5)));
    assert_eq!(value("0x7FC00001 : f32").map(f32::to_bits), Ok(0x7FC0_0001));
    assert_eq!(value("true"), Ok(true));
    assert_eq!(value(r#""a\"\n\FF""#), Ok(b"a\"\n\xFF".to_vec()));
    assert_eq!(value::<Scalar>("-1 : i200").unwrap().to_string(), "-1");
}

#[test]
fn a_wrong_type_is_an_error_and_no_reinterpretation() {
    assert_eq!(value::<i64>("1 : i32"), Err(ValueErrorKind::Mismatch));
    assert_eq!(value::<u32>("1.0 : f32"), Err(ValueErrorKind::Mismatch));
    assert_eq!(value::<i8>("1 : ui8"), Err(ValueErrorKind::Mismatch));
    assert_eq!(value::<f16>("1.0 : bf16"), Err(ValueErrorKind::Mismatch));
}

#[test]
fn arrays_and_dictionaries() {
    with("{list = [1, \"s\"], inner = {k = 2}}", |dictionary| {
        assert_eq!(dictionary.get("list").unwrap().items().unwrap().count(), 2);
        assert_eq!(dictionary.get("inner").unwrap().get("k").unwrap().value(), Ok(2_i64));
        assert!(dictionary.get("absent").is_none() && dictionary.items().is_none());
    });
}

#[test]
fn dense_arrays_in_both_spellings() {
    assert_eq!(all::<i16>("array<i16: 1, -2>"), [1, -2]);
    assert_eq!(all::<i16>("[:i16 1, -2]"), [1, -2]);
    for empty in ["array<f32>", "[:f32]"] {
        assert_eq!(elements(empty).unwrap().shape(), [0]);
    }
    assert!(elements("array<ui32: 4294967296>").is_err());
}

#[test]
fn permutations() {
    let read =
        |entries| elements(&format!("array<i64: {entries}>")).unwrap().permutation().map_err(|it| it.to_string());
    assert_eq!(read("2, 0, 1"), Ok(vec![2, 0, 1]));
    assert_eq!(read("0, -1"), Err("-1 is negative in a permutation of 2".into()));
    assert_eq!(read("1, 1"), Err("1 is repeated in a permutation of 2".into()));
    assert_eq!(read("0, 2"), Err("2 is out of range in a permutation of 2".into()));
}

#[test]
fn dense_elements() {
    let matrix = elements("dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>").unwrap();
    assert_eq!((matrix.get(4), matrix.get_at(&[1, 2])), (Ok(5_i32), Ok(6_i32)));
    assert!(matrix.get::<i32>(6).is_err() && matrix.get_at::<i32>(&[0, 3]).is_err());
    assert_eq!(all::<bf16>(r#"dense<"0x803F00C0"> : vector<2xbf16>"#), [1.0, -2.0].map(bf16::from_f32));
    assert_eq!(all::<Complex<f32>>("dense<(1.0, -2.0)> : tensor<1xcomplex<f32>>"), [Complex::new(1.0, -2.0)]);
    assert_eq!(all::<Vec<u8>>(r#"dense<["a", ""]> : tensor<2x!x.text>"#), [b"a".to_vec(), vec![]]);
    assert_eq!(all::<i8>("dense<tensor<2xi8> : [7 : i8, -8 : i8]>"), [7, -8]);
    assert_eq!(all::<i8>("dense<- 1> : tensor<i8>"), [-1]);
    assert!(elements("dense<[[1], [2, 3]]> : tensor<2x1xi8>").is_err());
}

#[test]
fn booleans_are_packed_or_take_a_byte_each() {
    for blob in ["0x05", "0x010001"] {
        assert_eq!(all::<bool>(&format!("dense<\"{blob}\"> : tensor<3xi1>")), [true, false, true]);
    }
}

#[test]
fn a_payload_token_decodes_as_a_list_does() {
    let numbers: Vec<i32> = (-500..500).collect();
    assert_eq!(all::<i32>(&format!("dense<{numbers:?}> : tensor<1000xi32>")), numbers);
}

#[test]
fn splats_and_sparse_constants_are_not_expanded() {
    let splat = elements("dense<7> : tensor<4000000000x4000000000x4000000000xi8>").unwrap();
    assert_eq!((splat.is_splat(), splat.get_at(&[3_999_999_999; 3])), (true, Ok(7_i8)));
    let sparse = elements("sparse<[[1, 2]], [9]> : tensor<1000000000x1000000000xi8>").unwrap();
    assert_eq!((sparse.get_at(&[1, 2]), sparse.get(0)), (Ok(9_i8), Ok(0_i8)));
    assert_eq!(sparse.stored_values().unwrap().collect::<Vec<_>>(), [(1_000_000_002, 9_i8)]);
}

#[test]
fn a_resource_is_found_in_the_metadata() {
    let metadata = r#"{-# dialect_resources: {builtin: {w: "0x0200000001000200"}} #-}"#;
    assert_eq!(all::<u16>(&format!("dense_resource<w> : tensor<2xi16>\n{metadata}")), [1, 2]);
    assert_eq!(elements("dense_resource<w> : tensor<2xi16>").unwrap_err().kind(), ValueErrorKind::Unavailable);
}

fn only_constant(text: &str) -> mlir_syntax::Elements {
    Document::parse(text).constants().next().unwrap().elements().unwrap()
}

#[test]
fn one_byte_of_booleans_is_packed_where_that_fits_and_else_a_splat() {
    let bits = |len| only_constant(&format!("#c = dense<\"0x01\"> : tensor<{len}xi1>"));
    assert_eq!(bits(3).values::<bool>().unwrap().collect::<Vec<_>>(), [true, false, false]);
    assert!(bits(9).is_splat() && bits(9).values::<bool>().unwrap().all(|bit| bit));
}

#[test]
fn a_complex_number_is_an_array_when_the_type_comes_first() {
    use mlir_syntax::num_complex::Complex;
    let list = only_constant("#c = dense<tensor<2xcomplex<i8>> : [[1 : i8, 2 : i8], [3 : i8, 4 : i8]]>");
    assert_eq!(list.get::<Complex<i8>>(1).unwrap(), Complex::new(3, 4));
    let splat = only_constant("#c = dense<tensor<2xcomplex<i8>> : [1 : i8, 2 : i8]>");
    assert_eq!((splat.is_splat(), splat.get::<Complex<i8>>(1).unwrap()), (true, Complex::new(1, 2)));
}

#[test]
fn a_constant_is_named_by_its_global_its_alias_or_its_key() {
    let document = Document::parse(
        "x.global @g = dense<1> : tensor<i8>\n#a = array<i8: 1>\nx.a dense_resource<\"\\41\\\"\"> : tensor<i8>, array<i8>",
    );
    let names: Vec<_> = document.named_constants().map(|(name, _)| name).collect();
    assert_eq!(names, [Some("g".into()), Some("a".into()), Some("A\"".into()), None]);
}

#[test]
fn only_the_value_of_a_global_has_its_name() {
    let [array, dense] = ["array<i64: 1>", "dense<1> : tensor<1xi8>"];
    for (text, expected) in [
        (format!(r#""x.global"() {{sym_name = "g", a = {array}, b = {dense}, value = {dense}}} : () -> ()"#), "--g"),
        (format!("x.global @g {{strides = {dense}}} = {dense}"), "-g"),
        (format!("x.global @g {{sizes = {array}, weights = {dense}}}"), "-g"),
        (format!("x.global @g {{mask = {dense}, value = 1}}"), "-"),
        (format!("x.global @g {{one = {dense}, other = {dense}}}"), "--"),
        (format!("x.global @g : i8 {{\n  %0 = x.constant {dense}\n  x.return %0\n}}"), "g"),
    ] {
        let document = Document::parse(&*text);
        let names: String = document.named_constants().map(|(name, _)| name.unwrap_or("-".into())).collect();
        assert_eq!(names, expected, "{text}");
    }
}
