//! `cargo xtask packages`: builds each package from a clone, installs it outside that, and runs
//! its user in bindings/test on an example.

use std::env;
#[cfg(unix)]
use std::os::unix::fs::symlink as link;
#[cfg(windows)]
use std::os::windows::fs::symlink_dir as link;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use xshell::{Cmd, Shell, cmd};

use crate::{root, tools};

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Package {
    Rust,
    Python,
    Wheel,
    Node,
    C,
    Cmake,
    Wasm,
    AstGrep,
}

pub fn run(shell: &Shell, only: &[Package], rust: Option<&Path>) -> Result<()> {
    if let Some(folder) = rust {
        use_toolchain(shell, folder)?;
    }
    // The trials share their builds of the libraries that they depend on, and need no debug information.
    shell.set_var("CARGO_TARGET_DIR", root().join("target/packages"));
    shell.set_var("CARGO_PROFILE_DEV_DEBUG", "false");
    // Cargo takes a crate from git for unchanged, and so would use the builds of an earlier commit.
    let metadata = tools::metadata(shell)?;
    let packages = metadata["packages"].as_array().context("cargo lists no packages")?;
    let own = packages.iter().filter(|package| package["source"].is_null()).filter_map(|it| it["name"].as_str());
    cmd!(shell, "cargo clean --quiet").args(own.flat_map(|name| ["--package", name])).run()?;
    if !cmd!(shell, "git status --porcelain").read()?.is_empty() {
        eprintln!("Changes that are not committed are not in the packages.");
    }
    for &package in Package::value_variants().iter().filter(|package| only.is_empty() || only.contains(package)) {
        let scratch = tempfile::tempdir()?;
        let (repository, clone) = (root(), scratch.path().join("clone"));
        cmd!(shell, "git clone --quiet {repository} {clone}").run()?;
        let _inside = shell.push_dir(scratch.path());
        let trial = Trial { shell, url: format!("file://{}", clone.display()), clone };
        match package {
            Package::Rust => trial.rust(),
            Package::Python => trial.python(),
            Package::Wheel => trial.wheel(),
            Package::Node => trial.node(),
            Package::C => trial.c(),
            Package::Cmake => trial.cmake(),
            Package::AstGrep => trial.ast_grep(),
            Package::Wasm => trial.wasm(),
        }
        .with_context(|| format!("the {package:?} package failed"))?;
        println!("The {package:?} package works.");
    }
    Ok(())
}

/// Only its `cargo` and `rustc` go on PATH, since it may bring a C compiler of its own.
fn use_toolchain(shell: &Shell, folder: &Path) -> Result<()> {
    let links = root().join("target/packages/toolchain");
    shell.remove_path(&links)?;
    for program in ["cargo", "rustc"] {
        link(&std::path::absolute(folder.join(program))?, shell.create_dir(&links)?.join(program))?;
        shell.set_var(program.to_uppercase(), links.join(program));
    }
    let path = env::var_os("PATH").unwrap_or_default();
    shell.set_var("PATH", env::join_paths([links].into_iter().chain(env::split_paths(&path)))?);
    shell.set_var("RUSTFLAGS", "-C linker=cc");
    let version = cmd!(shell, "rustc --version").read()?;
    let claimed = format!("rustc {}.", env!("CARGO_PKG_RUST_VERSION"));
    ensure!(version.starts_with(&claimed), "{version} is not the `rust-version` of Cargo.toml");
    Ok(())
}

struct Trial<'a> {
    shell: &'a Shell,
    clone: PathBuf,
    url: String,
}

fn example() -> PathBuf {
    root().join("examples/attention.mlir")
}

/// Each user prints a line for each capture of the highlights query, and fails on a syntax error.
fn expect_highlights(user: Cmd) -> Result<()> {
    let printed = user.arg(example()).read()?;
    for line in ["function.builtin acme.kernel", "variable.parameter %query", "comment.documentation RUN:"] {
        ensure!(printed.lines().any(|own| own == line), "`{line}` is not among the captures:\n{printed}");
    }
    Ok(())
}

impl Trial<'_> {
    fn copy_user(&self, name: &str, to: &str) -> Result<()> {
        Ok(self.shell.write_file(to, self.shell.read_file(root().join("bindings/test").join(name))?)?)
    }

    fn only_file(&self, folder: &Path, extension: &str) -> Result<PathBuf> {
        let files = self.shell.read_dir(folder)?;
        files.into_iter().find(|path| path.extension().is_some_and(|own| own == extension)).context("nothing was built")
    }

    fn rust(&self) -> Result<()> {
        let Self { shell, clone, url } = self;
        // In a folder that it has used before, cargo would verify against the earlier crates of this version.
        // So the folder is new, and only its builds are shared.
        let fresh = shell.create_dir("target")?;
        link(&shell.create_dir(root().join("target/packages/debug"))?, fresh.join("debug"))?;
        cmd!(shell, "cargo package --quiet --target-dir {fresh} --manifest-path {clone}/Cargo.toml")
            .args(["--workspace", "--exclude", "xtask", "--exclude", "mlir-syntax-python"])
            .run()?;

        let dependencies = format!("tree-sitter = \"0.27\"\ntree-sitter-mlir = {{ git = \"{url}\" }}");
        let manifest = format!("[package]\nname = \"user\"\nedition = \"2024\"\n[dependencies]\n{dependencies}\n");
        shell.write_file("user/Cargo.toml", manifest)?;
        self.copy_user("user.rs", "user/src/main.rs")?;
        expect_highlights(cmd!(shell, "cargo run --quiet --manifest-path user/Cargo.toml --"))?;

        cmd!(shell, "cargo install --quiet --debug --locked --git {url} mlir-syntax-cli --root installed").run()?;
        shell.remove_path(clone)?;
        let (binary, example, home) =
            (shell.current_dir().join("installed/bin/mlir-syntax"), example(), shell.create_dir("home")?);
        let coloured = cmd!(shell, "{binary} highlight --color always {example}").read()?;
        ensure!(coloured.contains("macme.kernel\x1b[0m"), "the installed binary does not colour:\n{coloured}");
        for (editor, parser) in [("neovim", "nvim/site/mlir-syntax/parser"), ("helix", "helix/runtime/grammars")] {
            cmd!(shell, "{binary} setup {editor}")
                .envs([("XDG_DATA_HOME", &home), ("XDG_CONFIG_HOME", &home)])
                .read()?;
            ensure!(home.join(parser).join("mlir.so").is_file(), "setup built no parser for {editor}");
        }
        self.zed(&binary, &home)
    }

    /// Zed's shim is built on the user's machine, and must be a WebAssembly component that names the server.
    fn zed(&self, binary: &Path, home: &Path) -> Result<()> {
        let said = cmd!(self.shell, "{binary} setup zed").env("XDG_DATA_HOME", home).read()?;
        let extension = home.join("zed/extensions/installed/mlir");
        ensure!(self.shell.read_file(extension.join("extension.toml"))?.contains("[language_servers."), "{said}");
        let shim = self.shell.read_binary_file(extension.join("extension.wasm"))?;
        ensure!(shim.starts_with(b"\0asm\x0d\0\x01\0"), "the shim is no component");
        let text = String::from_utf8_lossy(&shim);
        for wanted in ["zed:api-version", "language-server-command", &binary.to_string_lossy()] {
            ensure!(text.contains(wanted), "the shim lacks `{wanted}`");
        }
        Ok(())
    }

    fn python(&self) -> Result<()> {
        let Self { shell, clone, url } = self;
        let python = shell.current_dir().join("venv/bin/python");
        cmd!(shell, "python3 -m venv venv").run()?;
        cmd!(shell, "{python} -m pip install --quiet build mypy tree-sitter").run()?;
        cmd!(shell, "{python} -m build --outdir dist {clone}").read()?;
        self.copy_user("user.py", "user.py")?;
        let dist = shell.current_dir().join("dist");
        for source in [self.only_file(&dist, "whl")?, self.only_file(&dist, "gz")?, format!("git+{url}").into()] {
            cmd!(shell, "{python} -m pip install --quiet --no-cache-dir {source}").run()?;
            expect_highlights(cmd!(shell, "{python} user.py"))?;
            cmd!(shell, "{python} -m mypy --strict user.py").run()?;
            cmd!(shell, "{python} -m pip uninstall --quiet --yes tree-sitter-mlir").run()?;
        }
        Ok(())
    }

    /// `cargo xtask test --slow` tests a built wheel in depth. This is the other way to install it.
    fn wheel(&self) -> Result<()> {
        let Self { shell, clone, url } = self;
        cmd!(shell, "python3 -m venv venv").run()?;
        cmd!(shell, "venv/bin/pip install --quiet git+{url}#subdirectory=crates/mlir-syntax-python")
            .env("MATURIN_PEP517_ARGS", "--profile dev")
            .run()?;
        shell.remove_path(clone)?;
        let example = example();
        for command in ["mlir-syntax outline", "pygmentize -f raw"] {
            let (program, flags) = command.split_once(' ').unwrap_or_default();
            let printed = shell.cmd(Path::new("venv/bin").join(program)).args(flags.split(' ')).arg(&example).read()?;
            ensure!(printed.contains("@attention"), "`{command}` printed:\n{printed}");
        }
        Ok(())
    }

    fn node(&self) -> Result<()> {
        let Self { shell, clone, url } = self;
        // With the headers that come with Node, node-gyp downloads nothing.
        let prefix = cmd!(shell, "node -p").arg("path.resolve(process.execPath, '../..')").read()?;
        let has_headers = Path::new(&prefix).join("include/node/node_api.h").is_file();
        let _headers = has_headers.then(|| shell.push_env("npm_config_nodedir", prefix));
        cmd!(shell, "npm pack --silent {clone}").run()?;
        let archive = self.only_file(&shell.current_dir(), "tgz")?;
        for (folder, source) in [("packed", archive), ("cloned", format!("git+{url}").into())] {
            let _inside = shell.push_dir(shell.create_dir(folder)?);
            shell.write_file("package.json", "{}")?;
            cmd!(shell, "npm install --no-audit --no-fund tree-sitter {source}").run()?;
            self.copy_user("user.mjs", "user.mjs")?;
            expect_highlights(cmd!(shell, "node user.mjs"))?;
        }
        Ok(())
    }

    fn c(&self) -> Result<()> {
        let Self { shell, clone, .. } = self;
        let prefix = shell.current_dir().join("prefix");
        cmd!(shell, "make --silent -C {clone} install PREFIX={prefix}").run()?;
        self.use_from_c(&prefix)
    }

    fn cmake(&self) -> Result<()> {
        let Self { shell, clone, .. } = self;
        let prefix = shell.current_dir().join("prefix");
        cmd!(shell, "cmake -S {clone} -B build -DCMAKE_INSTALL_PREFIX={prefix} -DCMAKE_INSTALL_LIBDIR=lib").read()?;
        cmd!(shell, "cmake --build build --target install").read()?;
        self.use_from_c(&prefix)
    }

    fn use_from_c(&self, prefix: &Path) -> Result<()> {
        let Self { shell, clone, .. } = self;
        // Distributions' copies of the runtime may be too old for this ABI.
        let runtime = {
            let _inside = shell.push_dir(root());
            tools::package_folder(&tools::metadata(shell)?, "tree-sitter")?
        };
        shell.remove_path(clone)?;
        let _search = shell.push_env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig"));
        let flags = cmd!(shell, "pkg-config --cflags --libs tree-sitter-mlir").read()?;
        let flags = flags.split_whitespace();
        self.copy_user("user.c", "user.c")?;
        cmd!(shell, "cc -c -I{runtime}/include -I{runtime}/src {runtime}/src/lib.c -o runtime.o").run()?;
        cmd!(shell, "cc -Wall -Wextra -Werror -I{runtime}/include user.c runtime.o {flags...} -o user").run()?;
        let user = cmd!(shell, "./user {prefix}/share/tree-sitter/queries/mlir/highlights.scm");
        expect_highlights(user.env("LD_LIBRARY_PATH", prefix.join("lib")))
    }

    /// The recipe of docs/packages.md.
    fn ast_grep(&self) -> Result<()> {
        let Self { shell, clone, .. } = self;
        cmd!(shell, "make --silent -C {clone}").run()?;
        shell.copy_file(clone.join("libtree-sitter-mlir.so"), ".")?;
        shell.copy_file(clone.join("examples/sgconfig.yml"), ".")?;
        shell.write_file("package.json", "{}")?;
        cmd!(shell, "npm install --no-audit --no-fund @ast-grep/cli").run()?;
        let module = |last| format!("%0 = arith.addi %a, %b : i32\n%1 = {last} : i32\n");
        shell.write_file("in.mlir", module("arith.addi %a, %a"))?;
        cmd!(shell, "node_modules/.bin/ast-grep run --custom-languages allow --lang mlir --update-all in.mlir")
            .args(["--pattern", "$R = arith.addi $A, $A : i32", "--rewrite", "$R = acme.double $A : i32"])
            .run()?;
        let rewritten = shell.read_file("in.mlir")?;
        ensure!(rewritten == module("acme.double %a"), "ast-grep wrote:\n{rewritten}");
        Ok(())
    }

    fn wasm(&self) -> Result<()> {
        let Self { shell, clone, .. } = self;
        cmd!(shell, "make --silent -C {clone} wasm").run()?;
        shell.copy_file(clone.join("tree-sitter-mlir.wasm"), ".")?;
        shell.copy_file(clone.join("queries/highlights.scm"), ".")?;
        shell.write_file("package.json", "{}")?;
        cmd!(shell, "npm install --no-audit --no-fund web-tree-sitter@0.27").run()?;
        self.copy_user("user-wasm.mjs", "user.mjs")?;
        expect_highlights(cmd!(shell, "node user.mjs"))
    }
}
