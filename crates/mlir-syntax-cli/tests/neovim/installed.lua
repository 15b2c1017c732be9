local t = ...

-- `novel` starts an operation only after the update, which changes nothing but a header of the scanner.
t.open('a.qke', 'acme.kernel @f() {\n  acme.use %lost\n      novel %lost\n}')
vim.treesitter.get_parser():parse(true)
local function is_operation(text)
  return table.remove(vim.treesitter.get_captures_at_pos(0, t.find(text))).capture == 'keyword.function'
end
t.equal({ is_operation('acme.use'), is_operation('novel') }, { true, vim.uv.fs_stat('updated') ~= nil })
t.equal(#vim.fn.glob(vim.fn.stdpath('data') .. '/mlir-syntax/*/*', false, true), 1)

t.press('ggoacme.typed<Esc>')
t.equal(vim.fn.getline(2), '  acme.typed')
t.eventually('a diagnostic from the server on PATH', function()
  return #vim.diagnostic.get(0) > 0
end)
assert(not t.health():find('ERROR'), t.text())
