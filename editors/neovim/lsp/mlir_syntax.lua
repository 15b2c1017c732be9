---@type vim.lsp.Config
return {
  cmd = { 'mlir-syntax', 'lsp' },
  filetypes = { 'mlir' },
  handlers = { ['textDocument/publishDiagnostics'] = require('mlir_syntax.client').on_diagnostics },
}
