---@type vim.lsp.Config
return { cmd = { 'mlir-syntax', 'lsp' }, filetypes = { 'mlir' } }
