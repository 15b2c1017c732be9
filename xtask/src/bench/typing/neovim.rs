//! Neovim, after `mlir-syntax setup neovim --no-lsp`.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn retype(shell: &Shell, home: &Path, binary: &Path, functions: &[Vec<String>]) -> Result<Vec<String>> {
    let _inside = shell.push_dir(home);
    let folders = ["CONFIG", "DATA", "STATE", "CACHE"].map(|name| (format!("XDG_{name}_HOME"), home));
    cmd!(shell, "{binary} setup neovim --no-lsp").envs(folders.clone()).env("CFLAGS", "-O0").read()?;
    shell.write_file("functions.json", serde_json::to_string(functions)?)?;
    shell.write_file("retype.lua", include_str!("retype.lua"))?;
    cmd!(shell, "nvim --headless -n -i NONE -c 'luafile retype.lua' -c cquit").envs(folders).read()?;
    Ok(serde_json::from_str(&shell.read_file("typed.json")?)?)
}
