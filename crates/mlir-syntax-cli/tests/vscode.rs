//! `setup vscode`, and the extension in code-server.
#![cfg(unix)]

mod home;

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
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

fn succeed(command: &mut Command, folder: &Path) -> String {
    let ran = run(command.current_dir(folder), b"");
    assert_eq!(ran.status, 0, "{}\n{}", ran.out, ran.err);
    ran.out
}

/// A fresh copy of tests/vscode under target/tmp, with the libraries that its scripts need.
fn scripts(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    succeed(Command::new("cp").args(["-R", "tests/vscode"]).arg(&folder), Path::new(env!("CARGO_MANIFEST_DIR")));
    succeed(Command::new("npm").args(["install", "--ignore-scripts", "--no-audit", "--no-fund"]), &folder);
    folder
}

/// The server's tokens come from queries/highlights.scm, so this holds the TextMate grammar to that query.
/// `MLIR_CORPUS` names a folder to measure instead; `--nocapture` shows the figures.
#[test]
#[ignore = "needs npm"]
fn in_vscode_the_base_colours_agree_with_the_server() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
    let own = ["examples", "test/indent", "test/highlight", "crates/mlir-syntax-cli/tests/vscode"];
    let folders = std::env::var("MLIR_CORPUS").map_or(own.map(|it| format!("{root}/{it}")).into(), |it| vec![it]);
    let mut node = Command::new("node");
    node.args(["agreement.mjs", BINARY, &format!("{root}/editors/vscode"), "95"]).args(folders);
    println!("{}", succeed(&mut node, &scripts("textmate")));
}

/// The screenshots stay in target/tmp/vscode.
#[test]
#[ignore = "needs code-server, chromium, npm and FileCheck"]
fn in_vscode_the_extension_is_installed_used_and_removed() {
    let folder = scripts("vscode");
    let set_up = |flags: &[&str]| {
        succeed(
            Command::new(BINARY).args(["setup", "vscode", "--program"]).arg(folder.join("editor")).args(flags),
            &folder,
        )
    };
    fs::create_dir(folder.join("project/lit/bin")).unwrap();
    let filecheck = std::env::var("FILECHECK").ok().filter(|it| !it.is_empty()).unwrap_or("FileCheck".into());
    write_script(&folder.join("project/lit/bin/FileCheck"), &format!("PATH=${{PATH#*:}} exec {filecheck} \"$@\""));
    assert!(set_up(&[]).starts_with("installed"));
    succeed(Command::new("node").arg("drive.mjs"), &folder);
    assert!(set_up(&[]).starts_with("installed"));
    assert!(set_up(&["--remove", "--dry-run"]).starts_with("would remove"));
    assert!(set_up(&["--remove"]).starts_with("removed"));
    assert!(set_up(&["--remove"]).starts_with("Nothing"));
}
