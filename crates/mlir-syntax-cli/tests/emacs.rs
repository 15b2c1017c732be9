//! Installs the Emacs mode from a git URL into an empty home, and runs the ERT tests of emacs/ there.
#![cfg(unix)]

mod home;

use home::{BINARY, Home, run};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn shell(home: &Home, script: &str) {
    let ran = run(home.command("sh").args(["-ec", script]).env("ROOT", ROOT), b"");
    assert_eq!(ran.status, 0, "{}\n{}", ran.out, ran.err);
}

fn commit(home: &Home) {
    shell(home, "cd origin; git add .; git -c user.name=test -c user.email=test@localhost commit -qm test");
}

/// Runs the tests of one file that match a regex, in a new Emacs.
fn ert(home: &Home, file: &str, names: &str) {
    let mut emacs = home.command("emacs");
    emacs.args(["--batch", "--funcall", "package-initialize", "--directory"]);
    emacs.args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/emacs"), "--load", file, "--eval"]);
    let ran = run(
        emacs.arg(format!("(ert-run-tests-batch-and-exit {names:?})")).env("ROOT", ROOT).env("BINARY", BINARY),
        b"",
    );
    assert!(ran.status == 0 && ran.err.contains("passed"), "{}\n{}", ran.out, ran.err);
}

#[test]
#[ignore = "needs emacs and git"]
fn in_emacs_the_mode_is_installed_used_and_updated() {
    let home = Home::new();
    shell(
        &home,
        r#"git init -q origin; mkdir origin/editors; cp -R "$ROOT/src" origin; cp -R "$ROOT/editors/emacs" origin/editors"#,
    );
    commit(&home);
    ert(&home, "mlir-install-tests", "first");
    ert(&home, "mlir-editing-tests", "");
    shell(&home, "echo '// A fix.' >> origin/src/scanner/words.h");
    commit(&home);
    ert(&home, "mlir-install-tests", "update");
    ert(&home, "mlir-install-tests", "abi-14");
}

#[test]
#[ignore = "needs emacs"]
fn in_emacs_the_lisp_compiles_without_warnings() {
    shell(
        &Home::new(),
        r#"cp "$ROOT"/editors/emacs/*.el "$ROOT"/crates/mlir-syntax-cli/tests/emacs/*.el .
           emacs --batch -L . --eval '(setq byte-compile-error-on-warn t)' -f batch-byte-compile *.el"#,
    );
}

#[test]
fn the_mode_has_the_version_of_its_server() {
    let mode = std::fs::read_to_string(format!("{ROOT}/editors/emacs/mlir-ts-mode.el")).unwrap();
    assert!(mode.contains(concat!(";; Version: ", env!("CARGO_PKG_VERSION"), "\n")));
}
