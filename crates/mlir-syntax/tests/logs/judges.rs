//! mlir-opt judges the blame in nested modules that share names, and where two runs part.

use fastrand::Rng;
use mlir_syntax::log::{Step, When};

use super::llvm::mlir_opt;
use super::{parting, steps};

const AFTER: &str = "--mlir-print-ir-after-all";
const BEFORE: &str = "--mlir-print-ir-before-all";

/// `MLIR_ROUNDS` asks for a longer run.
fn rounds(default: u64) -> u64 {
    std::env::var("MLIR_ROUNDS").map_or(default, |rounds| rounds.parse().unwrap())
}

/// One of few bodies, so that functions are often equal, or become so.
fn function(name: &str, random: &mut Rng) -> String {
    const BODIES: [&str; 5] = [
        "return %a : i32",
        "%0 = arith.muli %a, %a : i32\nreturn %a : i32",
        "%0 = arith.muli %a, %a : i32\nreturn %0 : i32",
        "%0 = arith.muli %a, %a : i32\n%1 = arith.muli %a, %a : i32\n%2 = arith.addi %0, %1 : i32\nreturn %2 : i32",
        "%c = arith.constant 0 : i32\n%0 = arith.addi %a, %c : i32\nreturn %0 : i32",
    ];
    let visibility = if name != "f" && random.bool() { "private" } else { "" };
    format!("func.func {visibility} @{name}(%a: i32) -> i32 {{\n{}\n}}\n", BODIES[random.usize(..BODIES.len())])
}

fn program(random: &mut Rng, needs_names: bool) -> String {
    let are_named = random.u8(..4) > 0 || needs_names;
    let modules = (0..random.usize(2..5)).map(|at| {
        let functions: String =
            ["f", "g", "h"][..random.usize(1..4)].iter().map(|name| function(name, random)).collect();
        format!("module {} {{\n{functions}}}\n", if are_named { format!("@m{at}") } else { String::new() })
    });
    modules.collect()
}

/// Passes of the outermost module, of the modules in it, and of their functions, in a random order.
fn passes(random: &mut Rng) -> Vec<String> {
    let passes = (0..random.usize(2..7)).map(|_| {
        // `sccp` makes constants anew, which mlir-opt takes for a change.
        let pass = ["cse", "canonicalize", "loop-invariant-code-motion"][random.usize(..3)];
        match random.u8(..8) {
            0 => pass.into(),
            1 => format!("builtin.module({pass})"),
            2 => "builtin.module(symbol-dce)".into(),
            _ => format!("builtin.module(func.func({pass}))"),
        }
    });
    passes.collect()
}

fn run(program: &str, passes: &[String], flags: &[&str]) -> Vec<Step> {
    let pipeline = format!("--pass-pipeline=builtin.module({})", passes.join(","));
    steps(&mlir_opt(program, &[&[&*pipeline], flags].concat())[1])
}

#[test]
#[ignore = "needs mlir-opt"]
fn in_llvm_no_pass_is_blamed_wrongly_where_modules_share_names() {
    let (mut told, mut unknown) = (0, 0);
    for seed in 0..rounds(25) {
        let mut random = Rng::with_seed(seed);
        // Until a dump shows the whole program, two modules without a name look like one that is dumped twice.
        let shows_start = seed % 3 > 0;
        let (program, mut passes) = (program(&mut random, !shows_start), passes(&mut random));
        // This pass changes nothing here, and shows the whole program.
        passes.splice(..0, shows_start.then(|| "topological-sort".into()));
        passes.push("topological-sort".into());
        // With these flags, a `before` dump is followed by an `after` dump exactly if its pass changed the IR.
        let marked = run(&program, &passes, &[BEFORE, AFTER, "--mlir-print-ir-after-change"]);
        let is_after = |at: usize| marked.get(at).is_some_and(|step| step.header.when == When::After);
        let wanted = Vec::from_iter((0..marked.len()).filter(|&at| !is_after(at)).map(|at| is_after(at + 1)));
        for flags in [&[AFTER][..], &[BEFORE], &[BEFORE, AFTER]] {
            let found =
                Vec::from_iter(run(&program, &passes, flags).iter().filter(|it| !it.is_repeat()).map(|it| it.changed));
            let is_right =
                found.len() == wanted.len() && found.iter().zip(&wanted).all(|(found, wanted)| *found != Some(!wanted));
            assert!(is_right, "seed {seed} {flags:?} {passes:?}\n{found:?}\n{wanted:?}\n{program}");
            if shows_start {
                // Nothing shows the state before the first pass, or after the last.
                told += found.iter().flatten().count();
                unknown += found.iter().filter(|found| found.is_none()).count() - usize::from(flags.len() == 1);
            }
        }
    }
    println!("{told} told, {unknown} unknown");
    assert!(unknown * 100 <= told, "{told} told, {unknown} unknown");
}

#[test]
#[ignore = "needs mlir-opt"]
fn in_llvm_two_runs_part_at_the_pass_in_which_they_differ() {
    let mut parted = 0;
    for seed in 0..rounds(20) {
        let mut random = Rng::with_seed(seed);
        let program = program(&mut random, false);
        let good = [vec!["topological-sort".into()], passes(&mut random), vec!["topological-sort".into()]].concat();
        let (mut bad, at) = (good.clone(), random.usize(1..good.len()));
        // One more pass, or another option.
        let (name, mut good) = (["convert-arith-to-llvm", "canonicalize"][seed as usize % 2], good);
        if name == "canonicalize" {
            good.insert(at, "canonicalize{enable-patterns=none max-iterations=0}".into());
        }
        bad.insert(at, name.into());
        let result = |passes: &[String]| {
            mlir_opt(&program, &[&format!("--pass-pipeline=builtin.module({})", passes.join(","))])[0].clone()
        };
        let differs = result(&good[..at + usize::from(name == "canonicalize")]) != result(&bad[..=at]);
        for flag in [AFTER, BEFORE] {
            let logs = [&good, &bad].map(|passes| run(&program, passes, &[flag]));
            let index = run(&program, &bad[..=at], &[flag]).len();
            let found = parting([&logs[0], &logs[1]]).map(|[_, second]| second);
            assert_eq!(found, differs.then_some(Some(index)), "seed {seed} {flag} {bad:?}");
            parted += usize::from(differs);
        }
    }
    assert!(parted >= 10, "{parted}");
}
