//! mlir-opt is the judge: of what is the same IR, and of which pass changed it.

use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use mlir_syntax::log::{Step, When};
use mlir_syntax::{Document, NameKind, Span};

use super::{changes, steps};

const PROGRAM: &str = include_str!("program.mlir");
const ATTENTION: &str = include_str!("../../../../examples/attention.mlir");

/// Its standard output and its standard error.
pub fn mlir_opt(text: &str, flags: &[&str]) -> [String; 2] {
    let mut command = Command::new(std::env::var_os("MLIR_OPT").unwrap_or("mlir-opt-22".into()));
    command.args(["--allow-unregistered-dialect", "--mlir-disable-threading"]).args(flags);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap())
}

/// One edit, which may change the IR, keep it, or break it.
fn mutate(text: &str, random: &mut Rng) -> String {
    let document = Document::parse(text);
    let names: Vec<_> = document.names().filter(|name| name.kind() != NameKind::Symbol).collect();
    let at = random.usize(..names.len());
    let (name, near) = (names[at], names[(at + random.usize(1..4)) % names.len()]);
    let lines: Vec<Span> = (1..).map_while(|line| document.lines().span(line)).collect();
    let line = random.usize(1..lines.len());
    let swap = |a: Span, b: Span| vec![(a.clone(), text[b.clone()].to_owned()), (b, text[a].to_owned())];
    let mut any = |pattern: &str| random.choice(text.match_indices(pattern).collect::<Vec<_>>()).map(|found| found.0);
    let mut edits = match line % 7 {
        0 | 1 => {
            let all = name.definition().into_iter().chain(name.uses());
            all.map(|one| (one.span(), format!("{}renamed{at}", name.kind().sigil()))).collect()
        }
        2 => swap(name.span(), near.span()),
        3 => vec![(name.span(), text[near.span()].to_owned())],
        4 => swap(lines[line - 1].clone(), lines[line].clone()),
        5 => Vec::from_iter(any(", ").map(|at| (at..at + 1, ", // and\n          ".into()))),
        _ => {
            let pairs = [("addi", "muli"), ("addf", "divf"), ("constant ", "constant 1"), ("d1, d0", "d0, d1")];
            let (old, new) = pairs[at % pairs.len()];
            Vec::from_iter(any(old).map(|at| (at..at + old.len(), new.into())))
        }
    };
    edits.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
    edits.into_iter().fold(text.into(), |mut text, (span, new)| {
        text.replace_range(span, &new);
        text
    })
}

#[test]
#[ignore = "needs mlir-opt"]
fn in_llvm_texts_are_the_same_exactly_when_their_reprints_are() {
    let mut random = Rng::with_seed(14);
    let [printed, _] = mlir_opt(PROGRAM, &[]);
    let [generic, _] = mlir_opt(PROGRAM, &["--mlir-print-op-generic"]);
    let mut counts = [0, 0];
    for original in [PROGRAM, &printed, &generic, ATTENTION] {
        let mut texts = vec![original.to_owned()];
        texts.extend(
            (0..150)
                .map(|_| (0..random.usize(1..3)).fold(original.into(), |text: String, _| mutate(&text, &mut random))),
        );
        let [reprints, _] = mlir_opt(&texts.join("\n// -----\n"), &["--split-input-file"]);
        let reprints: Vec<&str> = reprints.split("// -----").map(str::trim).collect();
        assert_eq!(reprints.len(), texts.len());
        for (text, reprint) in texts.iter().zip(&reprints).filter(|(_, reprint)| !reprint.is_empty()) {
            let is_same = *reprint == reprints[0];
            assert_eq!(
                [changes(original, text), changes(text, original)].map(|lines| lines.is_empty()),
                [is_same; 2],
                "{text}"
            );
            counts[usize::from(is_same)] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 40), "{counts:?}");
}

#[test]
#[ignore = "needs mlir-opt"]
fn in_llvm_the_passes_that_change_the_ir_are_those_that_it_names() {
    const PASSES: [&str; 8] = [
        "func.func(cse)",
        "func.func(canonicalize)",
        "func.func(loop-invariant-code-motion,cse)",
        "func.func(convert-scf-to-cf)",
        "symbol-dce",
        "cse",
        "canonicalize",
        "one-shot-bufferize",
    ];
    let mut random = Rng::with_seed(14);
    let name = |step: &Step| (step.header.pass.clone(), step.header.symbol.clone().or(step.symbol.clone()));
    for _ in 0..5 {
        // The first and the last pass do nothing, and show the states at both ends.
        let passes: Vec<&str> = (0..6).map(|_| PASSES[random.usize(..PASSES.len())]).collect();
        let pipeline =
            format!("--pass-pipeline=builtin.module(topological-sort,{},topological-sort)", passes.join(","));
        let log = |flags: &[&str]| steps(&mlir_opt(PROGRAM, &[&[&*pipeline], flags].concat())[1]);
        let (before, after) = ("--mlir-print-ir-before-all", "--mlir-print-ir-after-all");
        let wanted: Vec<_> = log(&[after, "--mlir-print-ir-after-change"]).iter().map(name).collect();
        assert!(!wanted.is_empty());
        for (flags, when, unknown) in [
            (&[after][..], When::After, 1),
            (&[after, "--mlir-print-ir-module-scope", "--mlir-print-debuginfo"], When::After, 1),
            (&[after, "--mlir-print-op-generic"], When::After, 1),
            (&[before], When::Before, 1),
            (&[before, after], When::After, 0),
        ] {
            let steps = log(flags);
            let changed = steps.iter().filter(|step| step.changed == Some(true) && step.header.when == when);
            assert_eq!(changed.map(name).collect::<Vec<_>>(), wanted, "{pipeline} {flags:?}");
            assert_eq!(steps.iter().filter(|step| step.changed.is_none()).count(), unknown, "{pipeline} {flags:?}");
        }
    }
}
