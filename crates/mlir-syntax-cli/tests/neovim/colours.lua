local t = ...

local function capture(text)
  vim.treesitter.get_parser():parse(true)
  local captures = vim.treesitter.get_captures_at_pos(0, t.find(text))
  return captures[#captures].capture
end

local function look(text)
  local style = vim.api.nvim_get_hl(0, { name = '@' .. capture(text) .. '.mlir', link = false })
  return ('%s %s'):format(style.fg or vim.api.nvim_get_hl(0, { name = 'Normal' }).fg, style.bold)
end

for _, extension in ipairs({ 'ttir', 'ttgir', 'cir', 'mlir' }) do
  t.open('a.' .. extension, [[
// CHECK: some prose
acme.kernel @run(%input: f32) {
  %sum = acme.add %input {
    mode = 1
  }
  acme.done %sum
}]])
  t.equal({ vim.bo.filetype, vim.bo.shiftwidth, capture('acme.add') }, { 'mlir', 2, 'keyword.function' })
end
t.equal(vim.tbl_map(capture, { '%input:', '%sum', 'CHECK', 'prose' }), {
  'variable.parameter',
  'variable',
  'keyword.directive',
  'comment',
})

-- Under the default theme, no two of these look alike.
local seen = {}
for _, text in ipairs({ 'acme.add', '%sum', 'f32', 'mode', '@run', 'prose' }) do
  t.equal(seen[look(text)], nil)
  seen[look(text)] = text
end

vim.cmd('normal! zx')
t.equal(vim.tbl_map(vim.fn.foldlevel, { 1, 2, 4, 6 }), { 0, 1, 2, 1 })
t.equal(vim.fn.foldclosed(4), -1)
vim.fn.cursor(3, 4)
t.equal(vim.fn.expand('<cword>'), '%sum')

local objects = {}
local query = vim.treesitter.query.get('mlir', 'textobjects')
for id, node in query:iter_captures(vim.treesitter.get_parser():parse()[1]:root(), 0) do
  objects[query.captures[id]] = objects[query.captures[id]] or node:start()
end
t.equal({ objects['function.outer'], objects['function.inner'], objects['parameter.inner'] }, { 1, 2, 1 })

-- In a pattern, code keeps its colours, and FileCheck's four forms have others.
t.open('lit.mlir', '// CHECK: %[[DEF:.*]] = acme.mul word [[USE]], [[#NUM]] {{regex}} : f16\nacme.div exact : f64')
t.equal({ look('acme.mul'), look('word'), look('f16') }, { look('acme.div'), look('exact'), look('f64') })
assert(look('acme.div') ~= look('exact'), 'the name of an operation must stand out')
seen = {}
for _, text in ipairs({ 'acme.mul', 'DEF', 'USE', 'NUM', 'regex' }) do
  local fg = look(text):match('%d+')
  t.equal(seen[fg], nil)
  seen[fg] = text
end

t.open('a.md', '```mlir\nacme.halt\n```')
vim.treesitter.start()
t.equal(capture('acme.halt'), 'keyword.function')

t.open('a.tc', 'ods_def<A>: def a(Input: f32()) -> (O: f32()) {}')
t.equal(capture('Input'), 'variable.parameter')

local report = t.health()
assert(report:find('query: highlights') and not report:find('ERROR'), report)
