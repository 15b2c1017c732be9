//! Zed loads any extension that stands in its folder of installed ones. Ours has two parts in WebAssembly,
//! which are built here: the parser, and a shim that tells Zed how to start the language server.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use etcetera::base_strategy::{Apple, BaseStrategy, Windows, Xdg};
use mlir_syntax_editors::ZED;
use mlir_syntax_host::{process, temporary};
use xxhash_rust::xxh3::xxh3_64;

use super::mark::MARK;
use super::plan::{self, Content, Plan};
use super::system::{System, absolute};
use super::{Wanted, embedded};

/// The shim needs nothing of WASI, so the commonest target will do.
const RUST_TARGET: &str = "wasm32-unknown-unknown";

/// The text files that a build reads, by their paths.
type Sources = Vec<(&'static str, &'static str)>;

/// The folder of Zed's data.
fn base(system: System) -> Result<PathBuf> {
    absolute(match system {
        System::Linux => Xdg::new().map(|folders| folders.data_dir().join("zed")),
        System::MacOs => Apple::new().map(|folders| folders.data_dir().join("Zed")),
        System::Windows => Windows::new().map(|folders| folders.cache_dir().join("Zed")),
    })
}

pub fn plan(wanted: &Wanted, system: System) -> Result<Plan> {
    ensure!(!wanted.tc, "the extension for Zed has no grammar for .tc files");
    let base = base(system)?;
    let folder = base.join("extensions/installed/mlir");
    let mut plan = Plan::new(base.parent().unwrap_or(&base).into());

    let parser = [embedded::files(&tree_sitter_mlir::SOURCES, ""), embedded::files(&ZED, "libc")].concat();
    let path = folder.join("grammars/mlir.wasm");
    plan.own(path.clone(), Module::new(parser, String::new(), build_parser).content(&path)?, wanted.mlir);

    let mut manifest = text("extension.toml").to_owned();
    if let Some(server) = &wanted.server {
        let (shim, path) = (embedded::files(&ZED, "server"), folder.join("extension.wasm"));
        let shim = Module::new(shim, server.clone(), build_shim);
        if shim.built(&path)?.is_some() || has_rust_target() {
            plan.own(path.clone(), shim.content(&path)?, true);
            manifest += text("server/extension.toml");
        } else {
            plan.remark(format!(
                "Zed gets no language server, since that takes Rust with the target {RUST_TARGET}. \
                 Run `rustup target add {RUST_TARGET}`, and then setup again."
            ));
        }
    }
    for (name, text) in embedded::files(&ZED, "languages") {
        plan.own(folder.join("languages").join(name), Content::Text(text.into()), wanted.mlir);
    }
    // Last, so that a Zed that is running finds all that it names.
    plan.own(folder.join("extension.toml"), Content::Text(manifest), wanted.mlir);
    plan.sweep(&folder);
    Ok(plan)
}

fn text(name: &str) -> &'static str {
    ZED.get_file(name).and_then(|file| file.contents_utf8()).expect("editors/zed has the file")
}

/// Builds in a folder that holds the sources, for the server at a path, and gives the file that it made.
type Build = fn(folder: &Path, server: &str) -> Result<PathBuf>;

/// A file of WebAssembly. It ends in a section with our mark and a checksum of its inputs, which spares a
/// second `setup` the build.
struct Module {
    sources: Sources,
    server: String,
    build: Build,
    section: Vec<u8>,
}

impl Module {
    fn new(sources: Sources, server: String, build: Build) -> Self {
        let name = format!("{MARK} from {:016x}", xxh3_64(format!("{sources:?}{server}").as_bytes()));
        // A custom section has the id 0, its size, and a name with its length. Both numbers fit a byte here.
        let section = [&[0, name.len() as u8 + 1, name.len() as u8], name.as_bytes()].concat();
        Self { sources, server, build, section }
    }

    /// The file at `path`, if it was built from the same inputs.
    fn built(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        Ok(plan::read(path)?.filter(|old| old.ends_with(&self.section)))
    }

    fn content(self, path: &Path) -> Result<Content> {
        let built = self.built(path)?;
        Ok(Content::Built(Box::new(move || built.clone().map_or_else(|| self.make(), Ok))))
    }

    fn make(&self) -> Result<Vec<u8>> {
        let folder = temporary::folder()?;
        for (name, text) in &self.sources {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
            fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        }
        let made = (self.build)(folder.path(), &self.server)?;
        let made = fs::read(&made).with_context(|| format!("the build wrote no {}", made.display()))?;
        Ok([made, self.section.clone()].concat())
    }
}

/// Zed loads a parser as a side module of Emscripten's, and supplies the few functions of libc.
fn build_parser(folder: &Path, _: &str) -> Result<PathBuf> {
    let mut clang = Command::new(program("WASM_CC", "clang"));
    clang.args(["--target=wasm32-unknown-emscripten", "-ffreestanding", "-nostdlib", "-nostdlibinc", "-I."]);
    clang.args(["-Os", "-fPIC", "-fvisibility=hidden", "parser.c", "scanner.c", "-o", "mlir.wasm"]);
    clang.arg("-Wl,--experimental-pic,-shared,--no-entry,--allow-undefined,--strip-all,--export=tree_sitter_mlir");
    run(clang.current_dir(folder))
        .context("cannot build the parser; install clang and lld, or name a clang in WASM_CC")?;
    Ok(folder.join("mlir.wasm"))
}

/// Zed wants a WebAssembly component. The linker that makes one comes with Rust.
fn build_shim(folder: &Path, server: &str) -> Result<PathBuf> {
    fs::rename(folder.join("manifest.toml"), folder.join("Cargo.toml"))?;
    let mut cargo = Command::new("cargo");
    cargo.args(["rustc", "--quiet", "--target", RUST_TARGET, "--target-dir", "target", "--"]);
    cargo.args(["-Clinker=wasm-component-ld", "-Clinker-flavor=wasm-ld"]).env("MLIR_SYNTAX", server);
    // The user's own flags, such as another linker, are meant for native code.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "");
    run(cargo.current_dir(folder)).context("cannot build the language server's shim; --no-lsp leaves it out")?;
    Ok(folder.join("target").join(RUST_TARGET).join("debug/mlir_zed.wasm"))
}

fn has_rust_target() -> bool {
    let mut rustc = Command::new(program("RUSTC", "rustc"));
    let folder = run(rustc.args(["--print", "target-libdir", "--target", RUST_TARGET]));
    folder.is_ok_and(|folder| Path::new(folder.trim_end()).is_dir())
}

fn program(variable: &str, default: &str) -> OsString {
    env::var_os(variable).unwrap_or(default.into())
}

/// Returns what it printed. If it fails, its first error is the cause.
fn run(command: &mut Command) -> Result<String> {
    let output = process::output(command, b"")?;
    let messages = String::from_utf8_lossy(&output.stderr);
    let cause = messages.lines().find(|line| line.contains("error")).map_or(output.status.to_string(), Into::into);
    ensure!(output.status.success(), cause);
    Ok(String::from_utf8_lossy(&output.stdout).into())
}

#[test]
fn each_system_has_its_folder() {
    assert!(base(System::MacOs).unwrap().ends_with("Library/Application Support/Zed"));
    assert!(base(System::Windows).unwrap().ends_with("AppData/Local/Zed"));
}
