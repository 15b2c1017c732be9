//! Helix in tmux, after `mlir-syntax setup helix --no-lsp`.
//!
//! Helix indents a line only when Enter opens it, so the text between two such keys is pasted. That gives
//! the same indents as typing it, and is many times as fast.

use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

/// Single control characters, since an Escape in a stream of keys is ambiguous.
const BINDINGS: &str = r#"
[keys.insert]
C-n = ["move_line_down", "goto_line_end_newline"]
C-f = ["normal_mode", ":write", ":buffer-next", "insert_mode"]
C-q = ":write-quit-all"
"#;
const TO_END_OF_NEXT_LINE: char = '\x0E';
const NEXT_FILE: char = '\x06';
const QUIT: char = '\x11';

/// Takes out the `//` with which Enter goes on with a comment.
const CLEAR_LINE: char = '\x15';

/// As Helix comes: Enter after a `{` puts its `}` on a line below, and the typist later moves past that.
pub fn retype(shell: &Shell, home: &Path, binary: &Path, functions: &[Vec<String>]) -> Result<Vec<String>> {
    drive(shell, home, binary, functions, true)
}

/// With `auto-pairs = false`, where every region around the cursor is still open.
pub fn retype_unpaired(shell: &Shell, home: &Path, binary: &Path, functions: &[Vec<String>]) -> Result<Vec<String>> {
    drive(shell, home, binary, functions, false)
}

fn drive(shell: &Shell, home: &Path, binary: &Path, functions: &[Vec<String>], pairs: bool) -> Result<Vec<String>> {
    let _inside = shell.push_dir(home);
    let _folders = ["CONFIG", "CACHE"].map(|name| shell.push_env(format!("XDG_{name}_HOME"), home));
    cmd!(shell, "{binary} setup helix --no-lsp").env("CFLAGS", "-O0").read()?;
    let editor = format!("[editor]\nauto-completion = false\npath-completion = false\nauto-pairs = {pairs}\n");
    shell.write_file("helix/config.toml", editor + BINDINGS)?;
    let typed: String = functions.iter().map(|lines| keys(lines, pairs)).collect();
    shell.write_file("keys", format!("i{typed}{QUIT}"))?;

    let files = &Vec::from_iter((0..functions.len()).map(|index| format!("{index}.mlir")));
    let tmux = || cmd!(shell, "tmux -u -S socket").env_remove("CARGO_MANIFEST_DIR").quiet().ignore_stderr();
    let wait_until =
        |holds: &dyn Fn() -> bool| (0..9000).any(|_| holds() || (sleep(Duration::from_millis(200)), false).1);
    tmux().args(["new-session", "-d", "-x", "40", "-y", "6", "hx"]).args(files).run()?;
    // Helix may leave the last keys unread until another comes, so the key to quit is sent until it has.
    let has_ended =
        wait_until(&|| tmux().args(["capture-pane", "-p"]).read().map_or(true, |screen| screen.contains("NOR")))
            && tmux().args(["load-buffer", "keys", ";", "paste-buffer", "-r"]).run().is_ok()
            && wait_until(&|| tmux().args(["send-keys", "C-q"]).run().is_err());
    tmux().arg("kill-server").ignore_status().run()?;
    ensure!(has_ended, "Helix did not type all the functions");
    files.iter().map(|file| Ok(shell.read_file(file)?)).collect()
}

fn keys(lines: &[String], pairs: bool) -> String {
    let paired = if pairs { paired_lines(lines) } else { Vec::new() };
    let mut keys = String::new();
    for (at, line) in lines.iter().enumerate() {
        let mut text = line.as_str();
        if paired.iter().any(|&(_, closer)| closer == at) {
            keys.push(TO_END_OF_NEXT_LINE);
            text = &text[1..];
        } else if at > 0 {
            keys.push('\r');
            keys.extend(lines[at - 1].starts_with("//").then_some(CLEAR_LINE));
        }
        let (pasted, typed) = text.split_at(text.len() - usize::from(paired.iter().any(|&(opener, _)| opener == at)));
        if !pasted.is_empty() {
            keys += &format!("\x1b[200~{pasted}\x1b[201~");
        }
        keys += typed;
    }
    format!("{keys}{NEXT_FILE}")
}

/// The lines that end in a `{`, each with the later line that starts with its `}`.
fn paired_lines(lines: &[String]) -> Vec<(usize, usize)> {
    let (mut open, mut pairs) = (Vec::new(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        for (column, brace) in line.split("//").next().unwrap_or_default().match_indices(['{', '}']) {
            if brace == "{" {
                open.push((column + 1 == line.len()).then_some(at));
            } else if let Some(opener) = open.pop().flatten().filter(|opener| column == 0 && opener + 1 < at) {
                pairs.push((opener, at));
            }
        }
    }
    pairs
}

#[test]
fn only_braces_around_whole_lines_are_left_to_helix() {
    let lines = ["x.f {a} {", "x.g {", "a = 1} // {", "x.h {", "}", "} else {", "x.i", "}"].map(String::from);
    assert_eq!(paired_lines(&lines), [(0, 5), (5, 7)]);
}
