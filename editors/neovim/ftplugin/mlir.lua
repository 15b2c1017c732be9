-- Neovim's own file for MLIR would run next, and overwrite `undo_ftplugin`.
vim.b.did_ftplugin = 1

vim.bo.comments = ':///,://'
vim.opt_local.formatoptions:append('r')
-- A name may hold all of these, as `%c-1_i32` does.
vim.opt_local.iskeyword:append({ '%', '$', '-', '.' })
vim.b.undo_ftplugin = (vim.b.undo_ftplugin or '') .. '\nsetlocal comments< formatoptions< iskeyword<'

if require('mlir_syntax').attach('mlir') and not (vim.g.no_plugin_maps or vim.g.no_mlir_maps) then
  for keys, where in pairs({ [']]'] = 'Next', ['[['] = 'Previous' }) do
    vim.keymap.set({ 'n', 'x', 'o' }, keys, function()
      require('mlir_syntax.sections').jump(keys == ']]' and 1 or -1)
    end, { buffer = true, desc = where .. ' function, module or dump' })
    vim.b.undo_ftplugin = vim.b.undo_ftplugin .. ("\nexecute 'silent! unmap <buffer> %s'"):format(keys)
  end
end
