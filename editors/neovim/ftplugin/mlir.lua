vim.bo.comments = '://'
vim.opt_local.iskeyword:append({ '%', '$' })
vim.b.undo_ftplugin = (vim.b.undo_ftplugin or '') .. '\nsetlocal comments< iskeyword<'
require('mlir_syntax').attach('mlir')
