//! An empty home folder, and programs that run in it.
#![allow(dead_code, reason = "each test file uses a part")]

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

pub const BINARY: &str = env!("CARGO_BIN_EXE_mlir-syntax");

pub struct Home(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn run(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    Ran { status: output.status.code().unwrap(), out, err }
}

impl Home {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("home ").tempdir().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), content).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    pub fn is_empty(&self) -> bool {
        fs::read_dir(self.0.path()).unwrap().flatten().all(|entry| fs::read_dir(entry.path()).unwrap().count() == 0)
    }

    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        let kept = ["PATH", "HELIX_RUNTIME"].map(|name| Some((name, std::env::var_os(name)?)));
        command.env_clear().envs(kept.into_iter().flatten()).env("HOME", self.0.path()).env("LANG", "C.UTF-8");
        // `setup` then builds its parser several times as fast.
        command.env("CFLAGS", "-O0").current_dir(self.0.path());
        command
    }

    /// Runs `mlir-syntax`.
    pub fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: &str) -> Ran {
        run(self.command(BINARY).args(arguments.split(' ')), input.as_bytes())
    }

    #[track_caller]
    pub fn set_up(&self, arguments: &str) -> String {
        let ran = self.run(&format!("setup {arguments}"));
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.out
    }
}
