local client = require('mlir_syntax.client')

---@type vim.lsp.Config
return {
  cmd = { 'mlir-syntax', 'lsp' },
  filetypes = { 'mlir' },
  root_markers = { 'mlir-syntax.toml', '.git' },
  root_dir = client.route,
  reuse_client = client.can_reuse,
}
