//! VS Code keeps its own list of extensions, so it gets a package through its command line.

use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use mlir_syntax_host::temporary;
use rawzip::ZipArchiveWriter;
use serde_json::Value;
use walkdir::WalkDir;

use super::embedded;
use super::system::System;

/// The publisher and the name in editors/vscode/package.json.
const ID: &str = "mlir-syntax.mlir-syntax";

/// They all have the same flags for extensions.
const PROGRAMS: [&str; 3] = ["code", "codium", "code-server"];

pub struct Editor {
    program: String,
    system: System,
}

impl Editor {
    pub fn find(chosen: Option<&str>, system: System) -> Result<Self> {
        let path = env::var_os("PATH").unwrap_or_default();
        let is_on_path = |name: &String| env::split_paths(&path).any(|folder| folder.join(name).is_file());
        let program =
            chosen.map(Into::into).or_else(|| PROGRAMS.map(|it| script(it, system)).into_iter().find(is_on_path));
        let missing =
            || format!("found none of {} on PATH; name VS Code's command with --program", PROGRAMS.join(", "));
        Ok(Self { program: program.with_context(missing)?, system })
    }

    /// Gives the line to print. The extension starts `server`, unless the user's settings name another.
    pub fn install(&self, server: &str, dry_run: bool) -> Result<String> {
        let program = &self.program;
        if dry_run {
            return Ok(format!("would install the extension {ID} with {program}"));
        }
        let folder = temporary::folder()?;
        let (extension, package) = (folder.path().join("extension"), folder.path().join("mlir-syntax.vsix"));
        fs::create_dir(&extension)?;
        for (name, text) in embedded::files(&mlir_syntax_editors::VSCODE, "") {
            fs::create_dir_all(extension.join(name).with_file_name(""))?;
            fs::write(
                extension.join(name),
                if name == "package.json" { manifest(text, server)? } else { text.into() },
            )?;
        }
        let mut npm = Command::new(script("npm", self.system));
        npm.args(["ci", "--ignore-scripts", "--no-bin-links", "--no-audit", "--no-fund"]).current_dir(&extension);
        run(&mut npm).context("nothing was changed: npm must fetch the extension's libraries")?;
        pack(&extension, &package).context("cannot pack the extension")?;
        run(Command::new(program).arg("--install-extension").arg(&package).arg("--force"))?;
        Ok(format!("installed the extension {ID} with {program}"))
    }

    /// Gives the line to print, if the extension is installed.
    pub fn remove(&self, dry_run: bool) -> Result<Option<String>> {
        let program = &self.program;
        if !run(Command::new(program).arg("--list-extensions"))?.lines().any(|line| line.trim() == ID) {
            return Ok(None);
        }
        if !dry_run {
            run(Command::new(program).args(["--uninstall-extension", ID]))?;
        }
        Ok(Some(format!("{} the extension {ID} with {program}", if dry_run { "would remove" } else { "removed" })))
    }
}

/// On Windows, VS Code and npm put batch files on PATH.
fn script(name: &str, system: System) -> String {
    if system == System::Windows { format!("{name}.cmd") } else { name.into() }
}

fn manifest(text: &str, server: &str) -> Result<String> {
    let mut manifest: Value = serde_json::from_str(text)?;
    manifest["contributes"]["configuration"]["properties"]["mlirSyntax.path"]["default"] = server.into();
    Ok(format!("{manifest:#}"))
}

/// To VS Code, a package is a zip file with the folder `extension`.
fn pack(extension: &Path, package: &Path) -> Result<()> {
    let mut zip = ZipArchiveWriter::new(File::create(package)?);
    for entry in WalkDir::new(extension) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = Path::new("extension").join(path.strip_prefix(extension)?);
            let (mut entry, settings) = zip.new_file(&*name.to_string_lossy()).start()?;
            let mut writer = settings.wrap(&mut entry);
            io::copy(&mut File::open(path)?, &mut writer)?;
            let (_, summary) = writer.finish()?;
            entry.finish(summary)?;
        }
    }
    zip.finish()?;
    Ok(())
}

/// Gives what the command printed.
fn run(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = match command.output() {
        Err(error) if error.kind() == ErrorKind::NotFound => bail!("found no program `{name}`"),
        other => other.with_context(|| format!("cannot run `{name}`"))?,
    };
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes).into_owned());
    let cause = || err.lines().chain(out.lines()).filter(|line| !line.trim().is_empty()).take(4).collect::<Vec<_>>();
    ensure!(output.status.success(), "`{name}` ended with {}: {}", output.status, cause().join("; "));
    Ok(out)
}
