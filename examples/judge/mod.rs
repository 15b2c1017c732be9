//! Lets mlir-opt judge what an example writes.

use std::io::Write;
use std::process::Command;

#[track_caller]
pub fn assert_accepted(text: &str) {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let program = std::env::var_os("MLIR_OPT").unwrap_or("mlir-opt-22".into());
    let output = Command::new(program).arg(file.path()).output().expect("mlir-opt is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
