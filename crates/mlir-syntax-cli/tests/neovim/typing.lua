local t = ...

-- Types at the `|` of a text.
local function typed(text, keys)
  t.open('typed.mlir', text)
  local row, column = t.find('|')
  vim.api.nvim_buf_set_text(0, row, column, row, column + 1, {})
  vim.api.nvim_win_set_cursor(0, { row + 1, column })
  t.press((column < #vim.fn.getline('.') and 'i' or 'a') .. keys .. '<Esc>')
  return t.text()
end

local text, keys = t.read('test/typing/lines.mlir'), {}
for line in vim.gsplit(text, '\n') do
  -- CTRL-U takes out the `//` with which Enter goes on.
  table.insert(keys, vim.trim(line):gsub('<', '<lt>') .. (line:find('^ *//') and '<CR><C-u>' or '<CR>'))
end
t.equal(vim.trim((typed('|', table.concat(keys)):gsub(' +\n', '\n'))), text)

local cases = vim.split('\n' .. t.read('test/typing/keys.txt'), '\n== ', { trimempty = true })
assert(#cases > 5)
for _, case in ipairs(cases) do
  local title, start, pressed, result = case:match('^(.-)\n(.-)\n%-%- (.-)\n(.*)')
  t.equal({ title, typed(start, pressed) }, { title, result })
end

local examples = 0
for verdict, line in t.read('test/line-starts.txt'):gmatch('\n(...)|([^\n]*)') do
  t.equal({ line, require('mlir_syntax.indent.shape').starts_operation(line) }, { line, verdict == 'yes' })
  examples = examples + 1
end
assert(examples > 20)

-- CTRL-F places a line that Enter would leave where its author put it.
t.equal(typed('x.f {\n      x.a|\n}', '<C-f>'), 'x.f {\n  x.a\n}')

-- Far from the start of a region, the operations above tell its indent.
local long = 'x.f {\n  x.g {\n' .. ('    %a = x.a %b : i32\n'):rep(500) .. '    x.a'
t.equal(typed(long .. '|', '<CR>^b:<CR>x.c<CR>}<CR>x.d<CR>}'), long .. '\n  ^b:\n    x.c\n  }\n  x.d\n}')

-- Enter, `o` and `O` go on with a CHECK line where it stands, but not with a remark after code.
t.open('comments.mlir', 'x.f {\n  x.a // why\n// CHECK: b\n}')
t.press('3GA<CR>CHECK: c<Esc>oCHECK: d<Esc>3GOCHECK: a<Esc>2Gox.b<Esc>')
t.equal(t.text(), 'x.f {\n  x.a // why\n  x.b\n// CHECK: a\n// CHECK: b\n// CHECK: c\n// CHECK: d\n}')

-- Only prose is wrapped at 'textwidth', whether it is typed or `gq` is asked to.
t.open('typed.mlir', '')
vim.bo.textwidth = 24
for _, line in ipairs({
  'x.print "a string of more words than fit"',
  '// CHECK-NEXT: x.add %a, %b : i32 to i64',
  '// FOLDED: x.add %a, %b : i32 to i64',
  '// lower: x.add %a, %b : i32 to i64',
  '// RUN: x-opt %s --one --two --three',
  '// expected-error @below {{too many words}}',
  'x.a // CHECK: x.a and what comes after',
}) do
  t.equal(typed('|', line), line)
  t.press('gqq')
  t.equal(t.text(), line)
end
t.equal(typed('|', '// Prose has words that may be wrapped.'), '// Prose has words that\n// may be wrapped.')
t.press('ggJgqq')
t.equal(t.text(), '// Prose has words that\n// may be wrapped.')
