//! Which files the commands read, and which they may write.

mod home;

use std::fs;

use home::{BINARY, Home, run};

const UNTIDY: &str = "x.f {\nx.a\n}\n";
const LOG: &str = "// -----// IR Dump After A (a) //----- //\nmodule {\n}\n";

#[test]
fn a_file_with_two_names_is_handled_once() {
    let home = Home::new();
    home.write("a.mlir", "x.a %v\n");
    fs::hard_link(home.path("a.mlir"), home.path("b.mlir")).unwrap();
    assert_eq!(home.run("check . a.mlir --format json").out.lines().count(), 1);
}

#[test]
fn a_file_of_another_language_is_not_rewritten() {
    let (home, python) = (Home::new(), "if os.path:\n    os.chdir(1)\n    os.chdir(2)\n");
    home.write("t.py", python);
    let ran = home.run("fmt t.py");
    assert!(ran.status == 2 && ran.err.contains("t.py: by its name") && home.read("t.py") == python, "{ran:?}");
}

#[test]
fn settings_exclude_files_and_a_mistake_in_them_stops_the_work() {
    let home = Home::new();
    home.write("mlir-syntax.toml", "exclude = ['vendor']");
    ["a.qke", "vendor/b.mlir"].iter().for_each(|name| home.write(name, UNTIDY));
    let ran = home.run("fmt . vendor/b.mlir");
    assert!(ran.status == 0 && ran.err.contains("vendor/b.mlir: skipped"), "{ran:?}");
    assert!(home.read("a.qke") != UNTIDY && home.read("vendor/b.mlir") == UNTIDY);
    assert!(home.run("operations vendor/b.mlir").out.contains("x.a"));

    home.write("mlir-syntax.toml", "\nexcludes = ['vendor']");
    let ran = home.run("fmt .");
    assert!(ran.status == 2 && ran.err.matches("mlir-syntax.toml:2: unknown key `excludes`").count() == 1, "{ran:?}");
    assert_eq!(home.read("vendor/b.mlir"), UNTIDY);
}

#[test]
fn an_output_may_be_standard_output_but_no_input_or_log() {
    let home = Home::new();
    ["a.log", "b.log", "00001-after-a.mlir"].iter().for_each(|name| home.write(name, LOG));
    for arguments in ["passes --html a.log b.log", "passes a.log --html a.log", "passes 00001-after-a.mlir --split ."] {
        assert!(home.run(arguments).status == 2 && home.read("a.log") == LOG, "{arguments}");
    }
    assert!(home.run("passes a.log --html -").out.to_lowercase().starts_with("<!doctype html"));
    let exported = home.pipe("constants - --export -", "x.a dense<65> : tensor<2xi8>").out;
    assert!(exported[8..].starts_with('{') && exported.ends_with("AA") && !home.path("-").exists(), "{exported}");
}

/// A limit on the size of files stands for a full disk.
#[test]
#[cfg(unix)]
fn with_no_room_a_file_stays_as_it_was() {
    let (home, text) = (Home::new(), UNTIDY.repeat(1000));
    home.write("a.mlir", &text);
    let ran = run(home.command("sh").args(["-c", "ulimit -f 4; exec \"$0\" fmt a.mlir", BINARY]), b"");
    assert!(ran.status == 2 && ran.err.contains("cannot write a.mlir"), "{ran:?}");
    assert!(home.read("a.mlir") == text && fs::read_dir(home.path("")).unwrap().count() == 1);
}
