local t = ...

local function eventually(what, holds)
  assert(vim.wait(60000, holds, 20), 'never: ' .. what)
end

t.open('a.mlir', 'acme.spell @cast(%wand: !acme.wood) {\n  acme.wave "é" %wand, %lost\n}')
eventually('a diagnostic', function()
  return #vim.diagnostic.get(0) == 1
end)
local row, column = t.find('%wand,')
eventually('a semantic token', function()
  local tokens = vim.lsp.semantic_tokens.get_at_pos(0, row, column) or {}
  return tokens[1] and tokens[1].type == 'parameter'
end)

vim.api.nvim_win_set_cursor(0, { row + 1, column })
vim.lsp.buf.definition()
eventually('a jump', function()
  return vim.deep_equal(vim.api.nvim_win_get_cursor(0), { 1, 17 })
end)

vim.lsp.buf.rename('%staff')
eventually('a rename', function()
  return t.text() == 'acme.spell @cast(%staff: !acme.wood) {\n  acme.wave "é" %staff, %lost\n}'
end)

t.press('ggo%lost = acme.find<Esc>')
eventually('no diagnostic', function()
  return #vim.diagnostic.get(0) == 0
end)

vim.cmd('silent write')
local binary = vim.lsp.config.mlir_syntax.cmd[1]
vim.fn.writefile(vim.fn.systemlist({ binary, 'outline', '--format', 'ctags', 'a.mlir' }), 'tags')
t.equal(vim.fn.taglist('cast')[1].name, 'cast')
vim.bo.tagfunc = ''
t.equal(vim.fn.taglist('^cast$')[1].cmd, '1')

-- In a long buffer, diagnostics wait for a save, and there are no semantic tokens.
t.open('long.mlir', 'x.f @f(%a: i1) {\n  x.use %a, %lost\n' .. ('  x.step\n'):rep(20000) .. '}')
eventually('a diagnostic in the long buffer', function()
  return #vim.diagnostic.get(0) == 1
end)
t.press('ggo%lost = x.find<Esc>')
eventually('diagnostics that wait', function()
  return #vim.api.nvim_get_autocmds({ group = 'mlir_syntax.diagnostics' }) == 1
end)
t.equal({ #vim.diagnostic.get(0), vim.lsp.semantic_tokens.get_at_pos(0, t.find('%a,')) or {} }, { 1, {} })
vim.cmd('silent write')
t.equal(vim.diagnostic.get(0), {})

vim.lsp.config('mlir_syntax', { cmd = { 'moved-away' } })
assert(t.health():find('`moved-away` cannot be run', 1, true), t.text())
