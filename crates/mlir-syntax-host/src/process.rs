//! Runs other programs. `tools` are folders that come before those of PATH.

use std::ffi::{OsStr, OsString};
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{env, thread};

use anyhow::{Context, Result, bail};

fn search_path(tools: &[PathBuf]) -> OsString {
    let path = env::var_os("PATH").unwrap_or_default();
    env::join_paths(tools.iter().cloned().chain(env::split_paths(&path))).unwrap_or(path)
}

/// Where the program of that name is.
pub fn find(name: &str, tools: &[PathBuf]) -> Option<PathBuf> {
    which::which_in(name, Some(search_path(tools)), ".").ok()
}

/// A command for a program. The programs that it starts are looked for in `tools` too.
pub fn program(name: impl AsRef<OsStr>, tools: &[PathBuf]) -> Command {
    let mut command = Command::new(name);
    command.env("PATH", search_path(tools));
    command
}

/// A command for a line of shell. A pipeline fails if any part of it does.
pub fn shell(line: &str, tools: &[PathBuf]) -> Command {
    let mut command = program("bash", tools);
    command.args(["-o", "pipefail", "-c", line]);
    command
}

/// Runs a command to its end on the given input, whatever its exit status.
pub fn output(command: &mut Command, input: &[u8]) -> Result<Output> {
    let name = command.get_program().display().to_string();
    let mut child = match command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!("found no program `{name}`"),
        other => other.with_context(|| format!("cannot run `{name}`"))?,
    };
    let stdin = child.stdin.take();
    let output = thread::scope(|scope| {
        // A program need not read its input, so a closed pipe is no error.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
        child.wait_with_output()
    });
    output.with_context(|| format!("cannot run `{name}`"))
}
