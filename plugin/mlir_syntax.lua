-- Lets a Neovim plugin manager take this repository for a plugin. The plugin itself is editors/neovim.

if package.loaded.mlir_syntax then
  return
end

local checkout = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
vim.o.runtimepath = vim.fn.escape(checkout .. '/editors/neovim', ',') .. ',' .. vim.o.runtimepath

local plugin = require('mlir_syntax')
plugin.register(checkout .. '/src')
if vim.g.mlir_server ~= false and vim.lsp.enable and plugin.binary() then
  vim.lsp.enable('mlir_syntax')
end
