//! Where a piece ends, on a stream and under edits.

use std::io::Read;

use mlir_syntax::source::ReadError;
use mlir_syntax::{ColumnUnit, Document, Piece, PieceReader, Pieces, Position};

const HEADER: &str = "// -----// IR Dump After CSE (cse) //----- //";

/// A pipe at its slowest.
struct ByteByByte<'t>(&'t [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

type Summary<'p> = (String, u64, Position, Option<&'p [u8]>, bool);

fn summary(pieces: &[Piece]) -> Vec<Summary<'_>> {
    let text = |piece: &Piece| String::from_utf8_lossy(piece.text()).into_owned();
    pieces.iter().map(|it| (text(it), it.offset(), it.start(), it.header(), it.is_last())).collect()
}

/// `|` stands where a piece ends, and `HEADER` for a dump header.
#[track_caller]
fn assert_splits(marked: &str) {
    for (start, line_end) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
        let marked = format!("{start}{}", marked.replace("HEADER", HEADER).replace('\n', line_end));
        let text = marked.replace('|', "");
        let read: Vec<Piece> = PieceReader::new(ByteByByte(text.as_bytes())).map(Result::unwrap).collect();
        let texts: Vec<_> = summary(&read).into_iter().map(|(text, ..)| text).collect();
        assert_eq!(texts.join("|"), marked);
        assert_eq!(summary(&Pieces::new(text)), summary(&read));
    }
}

#[test]
fn foreign_text_in_a_log_is_a_piece_that_is_no_mlir() {
    let marked = "+ acme-opt in.mlir\n|HEADER\nx.f {\n^a:\n}, {\n}\n#l = 1\n\n|===--===\n  9 ( 5%)  CSE\nTotal\n\
        |a.mlir:1:1: error: trace:\n #9 0x1 f()\n|#10 0x2 g()\n|HEADER\nx.global @g\n|Stack dump:\n|module {\n}\n";
    assert_splits(marked);
    let text = marked.replace("HEADER", HEADER).replace('|', "");
    let kinds: Vec<_> = Pieces::new(&*text).iter().map(Piece::is_mlir).collect();
    assert_eq!(kinds, [false, true, false, true, false, true, false, true]);
    assert_eq!(Document::parse(text).diagnostics(), []);
    // Outside a log it is an error.
    assert_splits("x.f {\n}\nStack dump: (\n");
    assert!(!Document::parse("=== x\nx.f {\n}\n").diagnostics().is_empty());
}

#[test]
fn with_the_flag_a_marker_splits_wherever_it_stands() {
    assert_splits(
        "// RUN: x-opt \\\n// RUN: --split-input-file\na.b // -----\n|  // ----- two\n|// CHECK: // -----\n|a.c",
    );
    assert_splits("// DEFINE: %{run} = x-opt -split-input-file\n// RUN: %{run}\na.b {\n  // -----\n|}\n");
    assert_splits("// RUN: x-opt --split-input-file=\"// ===\"\na.b\n// -----\na.c\n// ===\n|a.d\n");
}

#[test]
fn run_lines_are_read_as_lit_reads_them() {
    assert_splits("// RUN: x-opt --split-input-file=//CUT\na.b\n//CUT\n|a.c\n");
    assert_splits("// RUN: true\n// And RUN: x-opt -split-input-file\na.b\n// -----\n|a.c\n");
    assert_splits("// RUN: x-opt -split-input-file \\\na.b\n// -----\n|a.c\n");
    assert_splits("// RUN: x-opt\n// END.\n// RUN: x-opt -split-input-file\na.b\n// -----\na.c\n");
}

#[test]
fn where_a_run_line_may_hide_the_flag_markers_split_from_the_first_repeated_name_on() {
    for (run, code) in [
        ("ROUNDTRIP", "#a = 1"),
        ("%x-opt %s", "  %a, %b:2 = a.b"),
        ("x-opt %flags %s", "!a = i1"),
        ("bash %S/run.sh %s", "a.func @f() {\n}"),
    ] {
        assert_splits(&format!("// RUN: {run}\n{code}\n// -----\na.b\n// -----\n|#b = 1\n{code}\n// -----\n|a.d\n"));
    }
    assert_splits("// RUN: ROUNDTRIP\n#a = 1\na.b {\n  %0 = a.c\n}\n// -----\na.b #a {\n  %0 = a.c\n}\n");
    assert_splits("// RUN: x-opt %s > %t && x-run %libraries\n#a = 1\n// -----\n#a = 1\n");
}

#[test]
fn with_run_lines_and_no_flag_a_marker_never_splits() {
    assert_splits("// RUN: x-opt %s\na.b\n// -----\n// RUN: x-opt --split-input-file\n// -----\na.c\n");
}

#[test]
fn without_run_lines_a_marker_splits_at_the_margin() {
    assert_splits(
        "a.b\n// -----\n|a.c // -----\n  // -----\n// ----------\n// ----- a title -----\n// ----- two\n|a.d\n",
    );
    assert_splits("a.b\n// -----\n|// RUN: x-opt %s\n// -----\n|a.c\n// -----\n");
}

#[test]
fn without_run_lines_a_marker_leaves_a_region_whole_if_the_code_goes_on_with_it() {
    assert_splits("module {\n  a.b \"}\" // }\n// -----\n\n// text\n  a.c\n}\n// -----\n|a.d\n");
    assert_splits("a.unclosed {\n// -----\n|// text\na.c\n");
}

#[test]
fn the_files_of_an_archive_are_pieces() {
    assert_splits("// RUN: split-file %s %t\n|//--- a.mlir\na.b\n|//--- b.mlir\na.c\n");
}

#[test]
fn a_dump_header_ends_whatever_is_open() {
    assert_splits("HEADER\nmodule {\n  a.b(\n|HEADER\na.c \"cut o|HEADER\n|// *** IR Dump Before X ***\na.d\n");
    assert_splits("// RUN: x-opt %s\n// CHECK: HEADER\na.b \"HEADER\"\n");
}

#[test]
fn printed_output_starts_again_after_a_whole_dump_and_a_blank_line() {
    assert_splits("HEADER\n#a = 1\n\nmodule {\n} loc(#l)\n#l = loc(unknown)\n\n|#a = 1\nmodule {\n}\n\n|module {\n}\n");
    assert_splits("#a = 1\nmodule {}\n\n#a = 2\nmodule {}\n");
}

#[test]
fn printed_output_starts_again_after_a_message_but_not_within_one() {
    assert_splits("module {}\n/a.py:1:2: error: no\n|!t = i1\nmodule {}\nwarning: hm\n|module {}\n");
    assert_splits(
        "a.mlir:1:1: error: no\nmodule {\n^\n<unknown>:0: note: see current operation: \nmodule {\n}\n|module {}\n",
    );
    assert_splits("a.mlir:1:1: remark: hm\na.f {\n} loc(#l)\n#l = loc(unknown)\n");
    assert_splits("a.b \"x: error: y\" // z: note: w\n#a = 1\n");
}

#[test]
fn a_piece_knows_its_header_and_its_place() {
    let pieces = Pieces::new(format!("a.b\né{HEADER}\n  a.c %x\n"));
    assert_eq!((pieces[0].header(), pieces[1].header()), (None, Some(HEADER.as_bytes())));
    assert_eq!((pieces[1].body(), pieces[1].offset()), (&b"\n  a.c %x\n"[..], 6));
    assert_eq!(pieces[1].position(1), Position { line: 2, column: 3 });
    let undefined = pieces[1].document().diagnostics()[0].span().start;
    assert_eq!(pieces[1].position(undefined), Position { line: 3, column: 7 });
    for (offset, line, column) in [(4, 2, 1), (7, 2, 4), (6 + undefined, 3, 7)] {
        assert_eq!(pieces.position(offset, ColumnUnit::Utf8), Position { line, column });
        assert_eq!(pieces.offset(Position { line, column }, ColumnUnit::Utf8), Some(offset));
    }
}

#[test]
fn short_tokens_and_deep_brackets_count_for_more_than_their_size() {
    let fits = |text: String| PieceReader::new(text.as_bytes()).memory_limit(1 << 20).all(|piece| piece.is_ok());
    assert!(fits("%sum = arith.addi %left, %right : i32\n".repeat(500)));
    assert!(!fits("(".repeat(2000)) && !fits("[],".repeat(6000)) && !fits("x.a\n".repeat(4500)));
}

#[test]
fn memory_is_estimated_with_payloads_at_their_own_size() {
    let last = |text: String| PieceReader::new(text.as_bytes()).memory_limit(1 << 20).last().unwrap();
    let code = "%a = x.b %c : i32\n".repeat(20_000);
    assert!(matches!(last(format!("x.a\n// -----\n{code}")), Err(ReadError::OverMemoryLimit { line: 3 })));
    assert!(last(code.replace('\n', "\n// -----\n")).is_ok());
    assert!(last(format!("x.a dense<\"0x{}\">, dense<[{}0]>", "00".repeat(200_000), "1, ".repeat(100_000))).is_ok());
}

#[test]
fn an_endless_piece_is_refused() {
    let first = PieceReader::new(std::io::repeat(b'a')).memory_limit(1 << 20).next().unwrap();
    assert!(matches!(first, Err(ReadError::OverMemoryLimit { line: 1 })));
}

#[test]
fn an_edit_replaces_only_the_pieces_that_it_touches() {
    let mut pieces = Pieces::new("a.b\n// -----\na.c\n// -----\na.d\n");
    let root = |piece: &Piece| piece.document().tree().root_node().child(0).unwrap().id();
    let before = [root(&pieces[0]), root(&pieces[2])];
    assert_eq!(pieces.edit(16..16, " 1\n"), Ok((1..2, 1)));
    assert_eq!([root(&pieces[0]), root(&pieces[2])], before);
    assert_eq!((pieces[2].offset(), pieces[2].start().line), (29, 6));
    assert_eq!(pieces.edit(4..5, ""), Ok((0..2, 1)));
}

#[test]
fn edited_pieces_equal_fresh_ones() {
    let parts = [
        HEADER,
        "// -----",
        "\n",
        "\n",
        "\n",
        "\r",
        "// RUN: x",
        "// RUN: %x",
        " -split-input-file",
        "module {",
        "}",
        "#a = 1",
        "  a.b",
        "error: x",
        "^",
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..150 {
        let (mut text, mut pieces) = (String::new(), Pieces::new(""));
        for _ in 0..40 {
            let start = random.usize(..=text.len());
            let span = start..text.len().min(start + random.usize(..12) * random.usize(..2));
            let new: String = (0..random.usize(..6)).map(|_| parts[random.usize(..parts.len())]).collect();
            text.replace_range(span.clone(), &new);
            let old_len = pieces.len();
            let (gone, added) = pieces.edit(span, &new).unwrap();
            assert_eq!(summary(&pieces), summary(&Pieces::new(text.as_str())));
            assert_eq!(old_len - gone.len() + added, pieces.len());
        }
    }
}
