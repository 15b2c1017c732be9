//! Neovim gets the plugin in a folder of its own, and a file that loads it. nvim-treesitter owns
//! `site/parser` and `site/queries`, and lazy.nvim turns `site/pack` off.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use etcetera::base_strategy::{BaseStrategy, Windows, Xdg};

use super::parser::TC;
use super::plan::{Content, Plan};
use super::system::{System, absolute};
use super::{Wanted, embedded};

const LOADER: &str = "\
local root = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h') .. '/mlir-syntax'
vim.o.runtimepath = vim.fn.escape(root, ',') .. ',' .. vim.o.runtimepath
require('mlir_syntax').register()
";

/// The folder of all programs' data, and Neovim's `stdpath('data')` within it. Neovim follows the XDG
/// rules on macOS, and heeds their variable on Windows too.
fn data_folders(system: System) -> Result<(PathBuf, PathBuf)> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty());
    let base = absolute(match system {
        // This is AppData/Local.
        System::Windows if variable("XDG_DATA_HOME").is_none() => Windows::new().map(|folders| folders.cache_dir()),
        _ => Xdg::new().map(|folders| folders.data_dir()),
    })?;
    let mut name = variable("NVIM_APPNAME").unwrap_or("nvim".into());
    if system == System::Windows {
        name.push("-data");
    }
    Ok((base.clone(), base.join(name)))
}

pub fn plan(wanted: &Wanted, system: System) -> Result<Plan> {
    let (base, data) = data_folders(system)?;
    let (site, root) = (data.join("site"), data.join("site/mlir-syntax"));
    let extension = if system == System::Windows { "dll" } else { "so" };
    let mut plan = Plan::new(base);
    for (grammar, is_wanted) in wanted.grammars() {
        plan.own(root.join(format!("parser/{}.{extension}", grammar.name)), Content::Parser(grammar), is_wanted);
    }
    for (name, text) in embedded::files(&mlir_syntax_editors::NEOVIM, "") {
        let is_wanted = if name.contains(TC.name) { wanted.tc } else { wanted.mlir };
        plan.own(root.join(name), Content::Text(text.into()), is_wanted);
    }
    plan.sweep(&root);
    let loader = LOADER.to_owned() + &wanted.server.as_deref().map(enable_server).unwrap_or_default();
    plan.own(site.join("plugin/mlir-syntax.lua"), Content::Text(loader), wanted.mlir);
    Ok(plan)
}

fn enable_server(command: &str) -> String {
    let escape = |byte: u8| match byte {
        b' '..=b'~' if byte != b'\'' && byte != b'\\' => char::from(byte).to_string(),
        _ => format!("\\{byte:03}"),
    };
    let command: String = command.bytes().map(escape).collect();
    format!(
        "if vim.lsp.enable then\n  vim.lsp.config('mlir_syntax', {{ cmd = {{ '{command}', 'lsp' }} }})\n  \
         vim.lsp.enable('mlir_syntax')\nend\n"
    )
}

#[test]
fn each_system_has_its_folder() {
    let [linux, mac, windows] = [System::Linux, System::MacOs, System::Windows].map(|it| data_folders(it).unwrap());
    assert_eq!(mac, linux);
    assert_eq!(windows.1.file_name().unwrap(), &*format!("{}-data", linux.1.file_name().unwrap().display()));
    assert!(windows.0.ends_with("AppData/Local") || env::var_os("XDG_DATA_HOME").is_some());
}
