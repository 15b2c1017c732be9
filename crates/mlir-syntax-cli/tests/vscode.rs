//! `setup vscode`, and the extension in code-server.
#![cfg(unix)]

mod home;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use home::{BINARY, Home, run};

fn write_script(path: &Path, body: &str) {
    fs::write(path, format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(path, Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn what_is_missing_is_named_and_nothing_is_installed() {
    let home = Home::new();
    let set_up = |flags: &[&str]| {
        let ran = run(home.command(BINARY).args(["setup", "vscode"]).args(flags).env("PATH", home.path("")), b"");
        (ran.status, ran.out + &ran.err)
    };
    let assert_refused = |flags, cause| {
        let (status, text) = set_up(flags);
        assert!(status == 2 && text.contains(cause), "{text}");
    };
    assert_refused(&[], "--program");
    write_script(&home.path("codium"), "echo \"$1\" >> calls");
    assert_refused(&["--no-lsp"], "--no-lsp");
    assert_refused(&[], "found no program `npm`");
    write_script(&home.path("npm"), "echo 'no network' >&2; exit 1");
    assert_refused(&[], "no network");
    assert_eq!(set_up(&["--dry-run"]), (0, "would install the extension mlir-syntax.mlir-syntax with codium\n".into()));
    assert_eq!(set_up(&["--remove"]), (0, "Nothing was set up for VS Code.\n".into()));
    assert_eq!(home.read("calls"), "--list-extensions\n");
}

#[test]
fn the_extension_has_the_version_of_its_server() {
    let manifest = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../editors/vscode/package.json")).unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&manifest).unwrap()["version"], env!("CARGO_PKG_VERSION"));
}

/// The screenshots stay in target/tmp/vscode.
#[test]
#[ignore = "needs code-server, chromium and npm"]
fn in_vscode_the_extension_is_installed_used_and_removed() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("vscode");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(folder.join("data/User")).unwrap();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vscode")).unwrap().flatten() {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    fs::copy(folder.join("settings.json"), folder.join("data/User/settings.json")).unwrap();
    // From 300,000 lines on, VS Code turns its own colouring off.
    let function = format!("x.func @f(%a: f32) {{\n{}x.return\n}}\n", "\n".repeat(4));
    let dump = format!("// -----// IR Dump After CSE (cse) //----- //\nmodule {{\n{function}}}\n{}", "\n".repeat(10));
    fs::write(folder.join("passes.log"), dump.repeat(16_000)).unwrap();
    let program = folder.join("editor");
    // The launcher from conda-forge needs the Node that stands beside it.
    write_script(
        &program,
        "PATH=$(dirname \"$(command -v code-server)\"):$PATH\n\
         exec code-server --config config.yaml --user-data-dir data --extensions-dir extensions \"$@\"",
    );

    let succeed = |command: &mut Command| {
        let ran = run(command.current_dir(&folder), b"");
        assert_eq!(ran.status, 0, "{}\n{}", ran.out, ran.err);
        ran.out
    };
    let set_up =
        |flags: &[&str]| succeed(Command::new(BINARY).args(["setup", "vscode", "--program"]).arg(&program).args(flags));
    assert!(set_up(&[]).starts_with("installed"));
    succeed(Command::new("npm").args(["install", "--ignore-scripts", "--no-audit", "--no-fund"]));
    succeed(Command::new("node").arg("drive.mjs").args([&program, &folder, &folder.join("passes.log")]));
    assert!(set_up(&[]).starts_with("installed"));
    assert!(set_up(&["--remove", "--dry-run"]).starts_with("would remove"));
    assert!(set_up(&["--remove"]).starts_with("removed"));
    assert!(set_up(&["--remove"]).starts_with("Nothing"));
}
