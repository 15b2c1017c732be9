//! Builds the wheel `mlir-syntax` from the checkout, installs it, and runs its tests.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::root;

pub fn test(shell: &Shell) -> Result<()> {
    let (environment, package) = (root().join("target/tools/wheel"), root().join("crates/mlir-syntax-python"));
    let python = environment.join("bin/python");
    if !python.exists() {
        cmd!(shell, "python3 -m venv {environment}").run()?;
    }
    let pip = || cmd!(shell, "{python} -m pip --quiet --disable-pip-version-check");
    pip().args(["install", "maturin==1.*", "mypy==1.*", "pytest", "sphinx", "types-Pygments"]).run()?;
    let scratch = tempfile::tempdir()?;
    let out = scratch.path();
    cmd!(shell, "{environment}/bin/maturin build --profile dev --manifest-path {package}/Cargo.toml --out {out}")
        .run()?;
    pip().args(["uninstall", "--yes", "mlir-syntax"]).ignore_stderr().run()?;
    pip().arg("install").args(shell.read_dir(out)?).run()?;
    let _outside = shell.push_dir(out);
    Ok(cmd!(shell, "{python} -m pytest --quiet -p no:cacheprovider {package}/tests").run()?)
}
