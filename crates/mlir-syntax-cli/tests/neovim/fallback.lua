local t = ...

-- If Neovim loses its private call, a large buffer is parsed whole, and the rest works as before.
vim.treesitter.languagetree.set_included_regions = nil
t.open('whole.mlir', ('x.func @f() {\n' .. ('  x.step\n'):rep(20) .. '}\n'):rep(1500))
assert(require('mlir_syntax.stretch').is_large(0))
t.press('G[[')
t.equal(vim.fn.line('$') - vim.fn.line('.'), 22)
t.equal(vim.treesitter.get_parser():parse()[1]:root():start(), 0)
t.equal(vim.treesitter.get_captures_at_cursor(), { 'keyword.function' })
t.eventually('folds', function()
  return vim.fn.foldlevel('.') > 0
end)
assert(t.health():find('cannot parse a part of a buffer'), t.text())
