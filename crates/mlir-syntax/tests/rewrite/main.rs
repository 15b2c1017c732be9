//! The two jobs that rewrite a file: formatting and eliding.

mod elide;
mod format;
mod typing;

use std::io::Write;
use std::process::{Command, Stdio};

/// What mlir-opt prints for a text, or its complaint.
fn mlir_opt(text: &str, flags: &[&str]) -> Result<String, String> {
    let mut command = Command::new(std::env::var_os("MLIR_OPT").unwrap_or("mlir-opt-22".into()));
    command.arg("--allow-unregistered-dialect").args(flags);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(out) } else { Err(err) }
}
