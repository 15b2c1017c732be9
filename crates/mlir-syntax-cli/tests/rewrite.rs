//! `fmt` and `elide`, as a user runs them.

mod home;

use home::Home;

const MESSY: &str = "x.f {\nx.a \n}\n";
const TIDY: &str = "x.f {\n  x.a\n}\n";

#[test]
fn fmt_rewrites_files_and_folders_and_pipes() {
    let home = Home::new();
    for name in ["a.mlir", "tests/b.mlir", "tests/c.tc", "tests/d.txt"] {
        home.write(name, MESSY);
    }
    let ran = home.run("fmt a.mlir tests");
    assert_eq!((ran.status, ran.out + &ran.err), (0, String::new()));
    assert_eq!(
        ["a.mlir", "tests/b.mlir", "tests/c.tc", "tests/d.txt"].map(|name| home.read(name)),
        [TIDY, TIDY, MESSY, MESSY]
    );
    assert_eq!(
        [home.pipe("fmt -", MESSY).out, home.pipe("fmt -", TIDY).out, home.pipe("fmt -", "").out],
        [TIDY, TIDY, ""]
    );
    let ran = home.run("fmt tests/c.tc absent.mlir");
    assert!(
        ran.status == 2
            && ran.err.contains("tests/c.tc: this command reads only MLIR")
            && ran.err.contains("absent.mlir"),
        "{ran:?}"
    );
}

#[test]
#[cfg(unix)]
fn fmt_keeps_links_and_permissions_and_does_not_touch_a_tidy_file() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};

    let home = Home::new();
    for (name, text, mode) in [("real.mlir", MESSY, 0o640), ("tidy.mlir", TIDY, 0o444), ("locked.mlir", MESSY, 0o444)] {
        home.write(name, text);
        fs::set_permissions(home.path(name), Permissions::from_mode(mode)).unwrap();
    }
    symlink("real.mlir", home.path("link.mlir")).unwrap();
    let ran = home.run("fmt locked.mlir tidy.mlir link.mlir");
    assert_eq!((ran.status, ran.err.as_str()), (2, "mlir-syntax: cannot write locked.mlir: it is read-only\n"));
    assert_eq!([home.read("real.mlir"), home.read("locked.mlir")], [TIDY, MESSY]);
    assert!(home.path("link.mlir").is_symlink());
    assert_eq!(home.path("real.mlir").metadata().unwrap().mode() & 0o777, 0o640);
}

#[test]
fn fmt_rewrites_a_file_of_an_unknown_name_only_if_it_plainly_holds_mlir() {
    let home = Home::new();
    let (prose, header) = ("Some steps\n    first step \n", "// -----// IR Dump After A (a) //----- //\n");
    home.write("notes", prose);
    home.write("kernel.out", MESSY);
    home.write("passes.log", format!("{header} x.a\n"));
    let ran = home.run("fmt notes kernel.out passes.log");
    assert!(ran.status == 2 && ran.err.contains("notes: neither its name nor its first line"), "{ran:?}");
    let texts = ["notes", "kernel.out", "passes.log"].map(|name| home.read(name));
    assert_eq!(texts, [prose, TIDY, &format!("{header}x.a\n")]);
}

#[test]
fn fmt_check_prints_a_diff_and_changes_nothing() {
    let home = Home::new();
    home.write("a.mlir", format!("x.b\n// -----\n{}", MESSY.trim_end()));
    home.write("b.mlir", TIDY);
    let ran = home.run("fmt --check a.mlir b.mlir");
    let hunk = "@@ -1,5 +1,5 @@\n x.b\n // -----\n x.f {\n-x.a \n+  x.a\n }\n\\ No newline at end of file\n";
    assert_eq!((ran.status, ran.out), (1, format!("--- a.mlir\n+++ a.mlir\n{hunk}")));
    assert!(home.read("a.mlir").contains("x.a \n"));
    let ran = home.run("fmt --check b.mlir");
    assert_eq!((ran.status, ran.out.as_str()), (0, ""));
}

#[test]
fn fmt_names_a_broken_piece_and_formats_the_others() {
    let home = Home::new();
    for (comment, status) in [("// prose", 1), ("// expected-error @below {{no}}", 0)] {
        let file = |sound| format!("{sound}// -----\n{comment}\n   \"x.b\"(%a \n// -----\n{sound}");
        home.write("a.mlir", file(MESSY));
        let ran = home.run("fmt a.mlir");
        assert_eq!((ran.status, home.read("a.mlir")), (status, file(TIDY)));
        assert!(ran.err.starts_with("mlir-syntax: a.mlir:6:") && ran.err.ends_with("left as it is\n"), "{ran:?}");
    }
}

#[test]
fn fmt_leaves_a_file_that_it_cannot_read_to_its_end() {
    let home = Home::new();
    let text = format!("{MESSY}// -----\n{}", "x.a %b\n".repeat(1000));
    home.write("a.mlir", &text);
    home.write("b.mlir", MESSY);
    assert_eq!(home.run("fmt --memory-limit 10KiB a.mlir b.mlir").status, 2);
    assert_eq!([home.read("a.mlir"), home.read("b.mlir")], [&text, TIDY]);
}

#[test]
fn fmt_reads_a_run_line_in_any_piece_and_a_dump_under_any_header() {
    let home = Home::new();
    let strict = "// CHECK:a \n// -----\n// RUN: FileCheck %s -strict-whitespace\n";
    assert_eq!(home.pipe("fmt -", &format!("{MESSY}{strict}")).out, format!("{TIDY}{strict}"));
    let log = |dump| {
        ["A (a)", "Longer (longer)"]
            .map(|pass| format!("// -----// IR Dump After {pass} //----- //\n{dump}\n"))
            .concat()
    };
    assert_eq!(home.pipe("fmt -", &log(MESSY)).out, log(TIDY));
}

#[test]
fn elide_prints_each_piece_as_its_flags_say() {
    let home = Home::new();
    let file =
        |constant: &str, location: &str| format!("x.c {constant} : tensor<2xi8>{location}\n// -----\n").repeat(2);
    let text = file("dense<[7, 8]>", " loc(unknown)");
    home.write("a.mlir", &text);
    assert_eq!(home.run("elide a.mlir").out, text);
    assert_eq!(home.run("elide a.mlir --larger-than 5").out, file("dense_resource<__elided__>", " loc(unknown)"));
    assert_eq!(home.pipe("elide --larger-than 5B --splat --locations", &text).out, file("dense<7>", ""));
    assert_eq!(home.read("a.mlir"), text);
}

#[test]
fn elide_shrinks_a_broken_file_too_and_names_the_error() {
    let ran = Home::new().pipe("elide --larger-than 0", "x.f {\n  x.c dense<[7, 8]> : tensor<2xi8>\n");
    assert_eq!((ran.status, ran.out.as_str()), (1, "x.f {\n  x.c dense_resource<__elided__> : tensor<2xi8>\n"));
    assert!(ran.err.contains("<stdin>:1:5: this `{` is never closed"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn fmt_keeps_hard_links() {
    let home = Home::new();
    home.write("a.mlir", MESSY);
    std::fs::hard_link(home.path("a.mlir"), home.path("b.mlir")).unwrap();
    assert_eq!((home.run("fmt a.mlir").status, home.read("b.mlir").as_str()), (0, TIDY));
}
