-- Neovim's own file for MLIR would run next, and overwrite `undo_ftplugin`.
vim.b.did_ftplugin = 1

vim.bo.comments = ':///,://'
vim.opt_local.formatoptions:remove('t')
vim.opt_local.formatoptions:append('cro/q')
vim.bo.formatexpr = "v:lua.require'mlir_syntax.wrap'.format()"
-- A name may hold all of these, as `%c-1_i32` does.
vim.opt_local.iskeyword:append({ '%', '$', '-', '.' })

-- For `%`, which Neovim's matchit plugin takes over. 'matchpairs' could not leave out `->`, `<=` and `>=`.
vim.b.match_words = [[<[= ]\@!:-\@1<!>\%(\%( >\)\@2<==\)\@!]]
vim.b.match_skip = "v:lua.require'mlir_syntax.indent.shape'.is_cursor_in_text()"

vim.b.undo_ftplugin = (vim.b.undo_ftplugin or '')
  .. '\nsetlocal comments< formatoptions< formatexpr< iskeyword<'
  .. '\nunlet! b:match_words b:match_skip'

if require('mlir_syntax').attach('mlir') and not (vim.g.no_plugin_maps or vim.g.no_mlir_maps) then
  for keys, where in pairs({ [']]'] = 'Next', ['[['] = 'Previous' }) do
    local function jump()
      require('mlir_syntax.sections').jump(keys == ']]' and 1 or -1)
    end
    local options = { callback = jump, noremap = true, desc = where .. ' function, module or dump' }
    for _, mode in ipairs({ 'n', 'x', 'o' }) do
      vim.api.nvim_buf_set_keymap(0, mode, keys, '', options)
    end
    vim.b.undo_ftplugin = vim.b.undo_ftplugin .. ("\nexecute 'silent! unmap <buffer> %s'"):format(keys)
  end
end
