vim.bo.autoindent = true
vim.b.undo_ftplugin = (vim.b.undo_ftplugin or '') .. '\nsetlocal autoindent<'
require('mlir_syntax').attach('linalg_tc')
