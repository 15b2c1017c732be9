//! Our bits against mlir-opt's. It reads each constant, and prints it again as hex or as decimal.

use std::io::Write;
use std::process::{Command, Stdio};

use mlir_syntax::{Document, Elements, Scalar};

const NARROW: [(&str, u32); 11] = [
    ("f8E5M2", 8),
    ("f8E4M3", 8),
    ("f8E3M4", 8),
    ("f8E4M3FN", 8),
    ("f8E5M2FNUZ", 8),
    ("f8E4M3FNUZ", 8),
    ("f8E4M3B11FNUZ", 8),
    ("f8E8M0FNU", 8),
    ("f6E2M3FN", 6),
    ("f6E3M2FN", 6),
    ("f4E2M1FN", 4),
];
const WIDE: [&str; 7] = ["f16", "bf16", "tf32", "f32", "f64", "f80", "f128"];

const HEX: &str = "--mlir-print-elementsattrs-with-hex-if-larger=0";
const DECIMAL: &str = "--mlir-print-elementsattrs-with-hex-if-larger=-1";

fn operation(ty: &str, elements: &[String]) -> String {
    format!("\"x.c\"() {{v = dense<[{}]> : tensor<{}x{ty}>}} : () -> ()\n", elements.join(", "), elements.len())
}

fn reprint(text: &str, flag: &str) -> String {
    let mut command = Command::new(std::env::var_os("MLIR_OPT").unwrap_or("mlir-opt-22".into()));
    command.args(["--allow-unregistered-dialect", flag]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().expect("mlir-opt is installed");
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn constants(text: &str) -> Vec<Elements> {
    Document::parse(text).constants().map(|constant| constant.elements().unwrap()).collect()
}

fn scalars(elements: &Elements) -> Vec<Scalar> {
    elements.values().unwrap().collect()
}

fn assert_llvm_agrees(ty: &str, elements: &[String]) {
    let text = operation(ty, elements);
    let hex = reprint(&text, HEX);
    assert!(hex.contains("dense<\"0x"), "{hex}");
    let [ours, theirs] = [&text, &hex].map(|text| scalars(&constants(text)[0]));
    assert_eq!(ours.len(), elements.len());
    for ((ours, theirs), element) in ours.iter().zip(&theirs).zip(elements) {
        assert_eq!(ours, theirs, "{element} : {ty}");
    }
    // Its decimal text need not give the same bits, so it reads that back too.
    let decimal = reprint(&text, DECIMAL);
    assert_eq!(scalars(&constants(&decimal)[0]), scalars(&constants(&reprint(&decimal, HEX))[0]), "{ty}");
}

fn random_float(random: &mut fastrand::Rng, exponents: i32) -> String {
    let sign = if random.bool() { "-" } else { "" };
    format!("{sign}{}.{}e{}", random.u8(1..10), random.u64(..) >> random.u8(..64), random.i32(-exponents..=exponents))
}

#[test]
#[ignore = "needs mlir-opt 22"]
fn in_llvm_random_integers_have_our_bits() {
    let mut random = fastrand::Rng::with_seed(1);
    for (prefix, width) in
        ["i", "si", "ui"].into_iter().flat_map(|p| [1, 2, 4, 7, 8, 16, 24, 32, 64, 128, 200].map(|w| (p, w)))
    {
        let mut one = |_| {
            let bits = random.u128(..) >> (128 - width.min(128));
            match prefix {
                "si" if bits % 2 == 1 => format!("-{}", bits / 2 + 1),
                "si" => (bits / 2).to_string(),
                "i" if bits % 3 == 1 => format!("-{}", bits / 2 + 1),
                _ if bits.is_multiple_of(5) => format!("0x{bits:X}"),
                _ => bits.to_string(),
            }
        };
        assert_llvm_agrees(&format!("{prefix}{width}"), &(0..101).map(&mut one).collect::<Vec<_>>());
    }
    assert_llvm_agrees("index", &(0..50).map(|_| random.i64(..).to_string()).collect::<Vec<_>>());
}

#[test]
#[ignore = "needs mlir-opt 22"]
fn in_llvm_random_floats_and_complex_numbers_have_our_bits() {
    let mut random = fastrand::Rng::with_seed(2);
    for ty in NARROW.map(|(name, _)| name).into_iter().chain(WIDE) {
        let mut numbers: Vec<_> = (0..600).map(|at| random_float(&mut random, [2, 8, 45, 320][at % 4])).collect();
        if ty.ends_with("FNU") {
            numbers.retain(|number| !number.starts_with('-'));
        }
        assert_llvm_agrees(ty, &numbers);
    }
    for part in ["f16", "f32", "f64"] {
        let mut pair = |_| format!("({}, {})", random_float(&mut random, 3), random_float(&mut random, 3));
        assert_llvm_agrees(&format!("complex<{part}>"), &(0..50).map(&mut pair).collect::<Vec<_>>());
    }
    let pairs: Vec<_> = (0..50).map(|_| format!("({}, {})", random.i16(..), random.i16(..))).collect();
    assert_llvm_agrees("complex<i16>", &pairs);
}

#[test]
#[ignore = "needs mlir-opt 22"]
fn in_llvm_every_narrow_bit_pattern_has_our_value_and_ties_round_alike() {
    for (ty, width) in NARROW {
        let patterns: Vec<_> = (0..1 << width).map(|bits| format!("0x{bits:02X}")).collect();
        assert_llvm_agrees(ty, &patterns);
        let value = |scalar: Scalar| if let Scalar::Float(float) = scalar { float.to_f64() } else { panic!() };
        let text = operation(ty, &patterns);
        let ours: Vec<f64> = scalars(&constants(&text)[0]).into_iter().map(value).collect();

        // It prints a number in decimal, to at least six digits, and anything else in hex.
        let printed = reprint(&text, DECIMAL);
        let list = printed.split_once("dense<[").unwrap().1.split_once(']').unwrap().0;
        assert_eq!(list.split(", ").count(), ours.len());
        for (theirs, ours) in list.split(", ").zip(&ours) {
            match theirs.parse::<f64>() {
                Ok(theirs) => assert!((theirs - ours).abs() <= ours.abs() * 1e-5, "{ty}: {theirs} is not {ours}"),
                Err(_) => assert!(!ours.is_finite(), "{ty}: {theirs} is not {ours}"),
            }
        }

        let midpoints = ours.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).filter(|middle| middle.is_finite());
        let around = midpoints.filter(|&middle| middle != 0.0).flat_map(|tie| [tie.next_down(), tie, tie.next_up()]);
        assert_llvm_agrees(ty, &around.map(|number| format!("{number:.17e}")).collect::<Vec<_>>());
    }
}
