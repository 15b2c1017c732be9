//! Replaces `tosa.add` by `arith.addf` where the types agree, and prints the result. `tosa.add` also
//! broadcasts and adds integers, and `arith.addf` does neither.
//!
//! `cargo run --example replace -- FILE`

use std::error::Error;
use std::io::{self, Write};

use mlir_syntax::{Document, EditError, NumberType, Operation, Span, TypeKind, source};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: replace FILE")?;
    let mut document = Document::parse(source::read_file(path)?);
    replace(&mut document)?;
    Ok(io::stdout().write_all(document.text())?)
}

fn replace(document: &mut Document) -> Result<(), EditError> {
    let edits: Vec<_> = document.walk().filter(|it| it.name() == "tosa.add").filter_map(replacement).collect();
    document.edit_all(edits)
}

/// The edit keeps the result's name and any location.
fn replacement(add: Operation) -> Option<(Span, String)> {
    let ty = add.result_types().next()??;
    let is_float = matches!(ty.element_type()?.kind(), TypeKind::Number(NumberType::Float(_)));
    let agrees = add.operands().all(|operand| operand.ty().is_some_and(|own| own.is_same_as(ty)));
    if !is_float || !agrees || add.attributes().next().is_some() {
        return None;
    }
    let number = |number: Option<u32>| number.map(|number| format!("#{number}")).unwrap_or_default();
    let operands: Vec<_> = add.operands().map(|it| format!("{it}{}", number(it.result_number()))).collect();
    let (end, gap) = add.location().map_or((add.span().end, ""), |location| (location.span().start, " "));
    Some((add.name_span().start..end, format!("arith.addf {} : {}{gap}", operands.join(", "), ty.text())))
}

#[cfg(test)]
mod judge;

#[cfg(test)]
mod tests {
    use super::*;

    const INPUT: &str = r#"
!row = tensor<4xf32>
func.func @f(%a: !row, %one: tensor<1xf32>, %n: tensor<4xi32>) {
  %0 = tosa.add %a, %a : (tensor<4xf32>, !row) -> tensor<4xf32>
  %1 = "tosa.add"(%0, %a) : (!row, !row) -> (!row) loc("here")
  %broadcast = tosa.add %1, %one : (!row, tensor<1xf32>) -> !row
  %integer = tosa.add %n, %n : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return
}
"#;

    fn output() -> String {
        let mut document = Document::parse(INPUT);
        replace(&mut document).unwrap();
        String::from_utf8(document.text().into()).unwrap()
    }

    #[test]
    fn only_additions_of_one_float_type_change() {
        let output = output();
        assert_eq!(
            output.lines().filter(|line| !INPUT.contains(line)).collect::<Vec<_>>(),
            ["  %0 = arith.addf %a, %a : tensor<4xf32>", r#"  %1 = arith.addf %0, %a : !row loc("here")"#]
        );
    }

    #[test]
    #[ignore = "needs mlir-opt"]
    fn in_llvm_the_output_is_valid() {
        judge::assert_accepted(INPUT);
        judge::assert_accepted(&output());
    }
}
