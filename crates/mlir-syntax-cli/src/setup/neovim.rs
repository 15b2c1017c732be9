//! Neovim gets the plugin in a folder of its own, and a file that loads it. nvim-treesitter owns
//! `site/parser` and `site/queries`, and lazy.nvim turns `site/pack` off.

use std::env;

use anyhow::Result;

use super::plan::{Content, Plan};
use super::{TC, Wanted, base_folder, embedded};

const LOADER: &str = "\
local root = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h') .. '/mlir-syntax'
vim.o.runtimepath = vim.fn.escape(root, ',') .. ',' .. vim.o.runtimepath
require('mlir_syntax').register()
";

pub fn plan(wanted: &Wanted) -> Result<Plan> {
    let base = base_folder("XDG_DATA_HOME", ".local/share")?;
    let site =
        base.join(env::var_os("NVIM_APPNAME").filter(|name| !name.is_empty()).unwrap_or("nvim".into())).join("site");
    let root = site.join("mlir-syntax");
    let mut plan = Plan::new(base);
    for (grammar, is_wanted) in wanted.grammars() {
        plan.own(root.join(format!("parser/{}.so", grammar.name)), Content::Parser(grammar), is_wanted);
    }
    for (name, text) in embedded("editors/neovim") {
        let is_wanted = if name.contains(TC.name) { wanted.tc } else { wanted.mlir };
        plan.own(root.join(name), Content::marked(name, text), is_wanted);
    }
    let loader = LOADER.to_owned() + &wanted.server.as_deref().map(enable_server).unwrap_or_default();
    plan.own(site.join("plugin/mlir-syntax.lua"), Content::marked(".lua", &loader), wanted.mlir);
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
