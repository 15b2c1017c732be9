//! The page of `passes --html`, in a browser. The cases are in page/.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs chromium and npm"]
fn in_chromium_the_page_does_its_jobs() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("page");
    fs::create_dir_all(&folder).unwrap();
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/page")).unwrap().flatten() {
        fs::copy(entry.path(), folder.join(entry.file_name())).unwrap();
    }
    for line in ["npm install --ignore-scripts --no-audit --no-fund", "node --test-reporter=spec cases.mjs"] {
        let (program, arguments) = line.split_once(' ').unwrap();
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("MLIR_SYNTAX", env!("CARGO_BIN_EXE_mlir-syntax")).current_dir(&folder);
        let ran = command.output().unwrap();
        assert!(ran.status.success(), "{}", String::from_utf8_lossy(&[ran.stdout, ran.stderr].concat()));
    }
}
