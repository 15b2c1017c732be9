//! Logs as they arrive: with prefixes and colour codes, amid other output, and damaged.

use mlir_syntax::{Piece, PieceReader, Pieces};

use super::history::{function, log, module, verdicts};
use super::steps;

fn sample() -> String {
    let [old, new] = [1, 2].map(|value| format!("#a = 1\n{}", module(&[&function("@f", value)])));
    let failed = log(&[("After C Failed", &module(&["x.use %undefined"]))]);
    format!(
        "building\nin.mlir:1:1: warning: early\n{}in.mlir:2:3: error: no\n  x.set\n  ^\n{failed}Stack dump:\n",
        log(&[("After A", &old), ("After B", &new)])
    )
}

fn cleaned(text: &str) -> Vec<Piece> {
    PieceReader::new(text.as_bytes()).clean_logs().map(Result::unwrap).collect()
}

const WRAPPERS: [fn(usize, &str) -> String; 11] = [
    |row, line| format!("2026-03-01T10:00:{:02}.{}Z {line}", row / 3, row * 7919),
    |row, line| format!("#8 {} {line}", row as f32 / 4.0),
    |_, line| format!("E   {line}").trim_end().into(),
    |_, line| format!("[rank0]:{line}"),
    |row, line| format!("[{:5}] {} wörker.cc:{row}| {line}", row * row * row * 9, ["INFO", "WARN"][row % 2]),
    |row, line| format!("build\tRun the tests\t{row} {line}\r"),
    |_, line| format!("    {line}"),
    |row, line| format!("\x1b_bk;t={row}\x07{line}"),
    |_, line| format!("\x1b[31m{line}\x1b[0m"),
    |_, line| format!("\x1b[36mweb-1  |\x1b[0m {}", line.replace("error", "\x1b[1;31merror\x1b[m")),
    |row, line| format!("{}{row}: {line}", if row == 0 { "\u{FEFF}" } else { "" }),
];

fn wrapped(text: &str, wrap: fn(usize, &str) -> String) -> String {
    text.lines().enumerate().map(|(row, line)| wrap(row, line) + "\n").collect()
}

#[test]
fn a_wrapped_log_has_the_pieces_and_the_lines_of_the_clean_one() {
    let summary = |pieces: &[Piece]| {
        let text = |piece: &Piece| String::from_utf8_lossy(piece.text()).replace(['\r', '\u{FEFF}'], "");
        Vec::from_iter(pieces.iter().map(|piece| (text(piece), piece.start().line, piece.is_mlir())))
    };
    for wrap in WRAPPERS {
        let text = wrapped(&sample(), wrap);
        let pieces = cleaned(&text);
        assert_eq!(summary(&pieces), summary(&cleaned(&sample())), "{text}");
        let findings = pieces
            .iter()
            .flat_map(|it| it.document().diagnostics().into_iter().map(|found| it.position(found.span().start)));
        let [place] = findings.collect::<Vec<_>>()[..] else { panic!("{text}") };
        let rest: String = text.lines().nth(place.line - 1).unwrap().chars().skip(place.column - 1).collect();
        assert!(rest.starts_with("%undefined"), "{rest}");
        assert!(text[..pieces.last().unwrap().offset() as usize].ends_with('\n'));
        assert_eq!(verdicts(&text), "?++");
    }
}

#[test]
fn in_an_editor_a_prefixed_log_has_its_headers_and_no_false_errors() {
    for wrap in &WRAPPERS[..3] {
        let pieces = Pieces::new(wrapped(&sample(), *wrap));
        let dumps = Vec::from_iter(pieces.iter().filter(|piece| piece.header().is_some()));
        assert!(dumps.len() == 3 && dumps.iter().all(|dump| !dump.is_mlir()));
    }
}

#[test]
fn a_file_of_ir_is_not_cleaned() {
    let header = "// -----// IR Dump After A //----- //";
    for text in [
        "x.print \"\x1b[31m\"\n".into(),
        format!("x.a\n// CHECK: {header}\n// CHECK: module {{\n"),
        format!("x.f {{\n  {header}\n  x.g {{\n  }}\n}}"),
    ] {
        assert!(!cleaned(&text).iter().any(Piece::is_cleaned), "{text}");
    }
}

#[test]
fn colour_codes_are_removed_after_a_first_line_that_looks_like_code() {
    assert_eq!(
        verdicts(&format!("build.sh --all\n{}", wrapped(&sample(), |_, line| format!("\x1b[1m{line}\x1b[0m")))),
        "?++"
    );
}

#[test]
fn a_logger_may_put_its_prefix_on_the_header_alone() {
    let text = sample().replace("// -----// IR", "I0301 10:00:00 pass.cc:7] // -----// IR");
    assert_eq!(verdicts(&text), "?++");
    assert!(steps(&text).iter().all(|step| step.fault.is_none()));
}

#[test]
fn modules_between_a_loggers_lines_are_dumps() {
    let [old, new] = [1, 2].map(|value| module(&[&function("@f", value)]));
    let text = format!("10:00:01 a.cc:7| After import:\n{old}\nINFO:compiler:Lowered:\n{new}\n10:00:03 a.cc:9| Done\n");
    for text in [wrapped(&text, WRAPPERS[1]), text] {
        let steps = steps(&text);
        assert_eq!(
            Vec::from_iter(steps.iter().map(|step| (step.name(), step.changed))),
            [("After import", None), ("Lowered", Some(true))]
        );
        assert!(cleaned(&text).iter().all(|piece| piece.document().diagnostics().is_empty()));
    }
}

#[test]
fn the_text_of_debug_around_its_dumps_is_no_mlir() {
    let dump = |value| {
        format!("Legalizing 'x.set' {{\n// *** IR Dump After Pattern Application ***\n{}\n\n\n", function("@f", value))
    };
    let text = format!("{}}} -> SUCCESS\n{}  * Pattern : 'x' {{\n", dump(1), dump(2));
    assert_eq!(verdicts(&text), "?+");
    assert!(cleaned(&text).iter().all(|piece| piece.document().diagnostics().is_empty()));
}

#[test]
fn what_cannot_be_understood_is_named() {
    let fault = |text: &str| steps(text).into_iter().find_map(|step| step.fault).unwrap();
    let pasted = fault(&sample().replace("  x.keep", "\u{A0} x.keep"));
    assert!(pasted.is_fatal && pasted.position.line == 7, "{pasted:?}");
    assert!(fault(&log(&[("After A", "module {\n  x.a")])).message.contains("cut off"));
    let ranks = wrapped(&sample(), |_, line| format!("[rank0]: {line}"))
        + &wrapped(&sample(), |_, line| format!("[rank1]: {line}"));
    assert!(fault(&ranks).message.contains("`rank1`"));
    assert_eq!(verdicts(&ranks), "?++?++");
}

#[test]
fn another_programs_line_within_a_dump_blames_no_pass() {
    let clean = log(&[("After A", &function("@f", 1)), ("After B", &function("@f", 1))]);
    for line in ["Collecting numpy", "#9 DONE 0.3s", "[3/8] Linking"] {
        let text = clean.replacen("  x.set", &format!("{line}\n  x.set"), 1);
        assert_eq!(verdicts(&text), "??", "{line}");
        assert_eq!(steps(&text)[0].fault.as_ref().map(|fault| fault.position.line), Some(4), "{line}");
    }
}

#[test]
fn a_title_or_the_transform_dialect_announces_a_dump() {
    let [old, new] = [1, 2].map(|value| module(&[&function("@f", value)]));
    for title in ["=== stage ===", "# stage", "--- stage"] {
        assert_eq!(verdicts(&format!("{title}\n{old}\n{title}\n{new}\n")), "?+", "{title}");
    }
    let [first, second] = ["After A", "After B"].map(|header| log(&[(header, &old)]));
    assert_eq!(verdicts(&format!("{first}[[[ IR printer: ]]]\n{old}\n\n{second}")), "?==");
}
