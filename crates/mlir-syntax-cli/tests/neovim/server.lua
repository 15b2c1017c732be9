local t = ...

local eventually = t.eventually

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

-- The lens runs a test, and the code action updates its CHECK lines. Shell commands stand in for lit and a compiler.
vim.fn.mkdir('project/bin', 'p')
local filecheck = vim.fn.exepath(vim.fn.executable('FileCheck-22') == 1 and 'FileCheck-22' or 'FileCheck')
assert(vim.uv.fs_symlink(filecheck, 'project/bin/FileCheck'))
vim.fn.writefile({ "lit = 'touch ran'", "tools = ['bin']" }, 'project/mlir-syntax.toml')
t.open('project/test.mlir', [[
// RUN: sed s/x.old/x.new/ %s | grep -v '// [RC]' | FileCheck %s
// CHECK-LABEL: func.func @f
// CHECK: x.old
func.func @f() {
  x.old
  return
}]])
eventually('a lens that shows', function()
  return #vim.lsp.codelens.get(vim.lsp.codelens.enable and { bufnr = 0 } or 0) == 1
end)
vim.lsp.codelens.run()
eventually('a run', function()
  return vim.uv.fs_stat('project/ran') ~= nil
end)
vim.fn.cursor(5, 3)
vim.lsp.buf.code_action({ apply = true })
eventually('new CHECK lines', function()
  return t.text():find('// CHECK[^\n]* x%.new') ~= nil
end)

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

-- Neovim does not copy a long buffer for the server, which still follows each edit.
local file = assert(io.open('cut.mlir', 'wb'))
file:write(('x.step 1000 : i32\r\n'):rep(20001), 'x.f @first() {}')
file:close()
local get_lines, most_lines = vim.api.nvim_buf_get_lines, 0
vim.api.nvim_buf_get_lines = function(...)
  local lines = get_lines(...)
  most_lines = math.max(most_lines, #lines)
  return lines
end
local function outline()
  eventually('a client', function()
    return #vim.lsp.get_clients({ bufnr = 0 }) == 1
  end)
  local params = { textDocument = vim.lsp.util.make_text_document_params() }
  local answer = vim.lsp.get_clients({ bufnr = 0 })[1]:request_sync('textDocument/documentSymbol', params, 120000, 0)
  return vim.tbl_map(function(symbol)
    return ('%s %d'):format(symbol.name, symbol.range.start.line)
  end, answer.result)
end
vim.cmd('silent edit cut.mlir')
t.equal(outline(), { 'first 20001' })
t.press('Gox.f @second() {}<Esc>gg2dd')
t.equal(outline(), { 'first 19999', 'second 20000' })
vim.cmd('silent edit!')
t.equal(outline(), { 'first 20001' })
assert(most_lines < 20000, most_lines)

vim.lsp.config('mlir_syntax', { cmd = { 'moved-away' } })
assert(t.health():find('`moved-away` cannot be run', 1, true), t.text())
