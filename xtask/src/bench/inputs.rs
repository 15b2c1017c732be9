//! The generated inputs.

use std::path::Path;

use anyhow::Result;

pub const OPERATIONS: usize = 20_000;

fn function(argument: &str, count: usize, line: impl Fn(usize, usize) -> String) -> String {
    let body: String = (0..count).map(|at| format!("  %{} = {}\n", at + 1, line(at, at + 1))).collect();
    format!("func.func @main(%0: {argument}) {{\n{body}  return\n}}\n")
}

pub fn custom() -> String {
    let ty = "tensor<4x?x128xbf16>";
    function(ty, OPERATIONS, |last, _| format!("acme.rotate %{last}, axes = [2, 0, 1] : ({ty}) -> {ty}"))
}

pub fn generic() -> String {
    function("i64", OPERATIONS, |last, line| {
        format!(
            "\"arith.muli\"(%{last}, %0) <{{overflowFlags = #arith.overflow<nsw>}}> : (i64, i64) -> i64 loc(\"net.py\":{line}:9)"
        )
    })
}

/// One function, in which each block branches to the next.
pub fn blocks(count: usize) -> String {
    let block = |at| {
        format!("^bb{at}(%a{at}: i32):\n  %{at} = arith.addi %a{at}, %x : i32\n  cf.br ^bb{}(%{at} : i32)\n", at + 1)
    };
    let blocks: String = (0..count).map(block).collect();
    format!("func.func @main(%x: i32) {{\n  cf.br ^bb0(%x : i32)\n{blocks}^bb{count}(%last: i32):\n  return\n}}\n")
}

/// LLVM's tools accept this one.
pub fn argument_uses(count: usize) -> String {
    function("i32", count, |last, _| format!("arith.addi %{last}, %0 : i32"))
}

/// 37 MB in 2,600 dumps of a function, which every other pass changes.
pub fn log() -> String {
    let ty = "tensor<4x?x128xbf16>";
    let dump = |pass: usize| {
        let line = |last, _| format!("acme.rotate %{last}, axes = [2, {}, 1] : ({ty}) -> {ty}", pass / 2);
        format!("// -----// IR Dump After Pass{pass} (pass-{pass}) //----- //\n{}\n", function(ty, 150, line))
    };
    (0..2600).map(dump).collect()
}

fn weights(count: usize) -> impl Iterator<Item = f32> {
    let mut random = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| random.f32() * 2.0 - 1.0)
}

fn constant(payload: &str, count: usize) -> String {
    format!("%w = arith.constant dense<{payload}> : tensor<{count}xf32>\n")
}

pub fn decimal_weights(count: usize) -> String {
    let numbers: Vec<String> = weights(count).map(|weight| format!("{weight:.6e}")).collect();
    constant(&format!("[{}]", numbers.join(", ")), count)
}

pub fn hex_weights(count: usize) -> String {
    let digits: String = weights(count).map(|weight| format!("{:08X}", weight.to_bits().swap_bytes())).collect();
    constant(&format!("\"0x{digits}\""), count)
}

pub fn files(folder: &Path) -> Result<String> {
    let pieces = crate::pieces::under(folder)?.into_iter().flat_map(|(_, pieces)| pieces);
    Ok(pieces.map(|piece| piece.text).collect::<Vec<_>>().join("// -----\n"))
}
