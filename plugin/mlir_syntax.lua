-- Lets a Neovim plugin manager take this repository for a plugin. The plugin itself is editors/neovim.

if package.loaded.mlir_syntax then
  return
end

local checkout = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h')
vim.o.runtimepath = vim.fn.escape(checkout .. '/editors/neovim', ',') .. ',' .. vim.o.runtimepath

require('mlir_syntax').register(checkout .. '/src')
if vim.g.mlir_server ~= false and vim.fn.executable('mlir-syntax') == 1 and vim.lsp.enable then
  vim.lsp.enable('mlir_syntax')
end
