local t = ...
local stretch = require('mlir_syntax.stretch')

local HEADER = '// -----// IR Dump After Pass (pass) //----- //'
local DUMP = HEADER .. [[

#map = affine_map<(d0) -> (d0)>
module {
  acme.kernel @run(%input: f32) {
    %0 = acme.if %input -> f32 {
      acme.yield %input : f32
    } else {
      %1 = "acme.two"() ({
      ^entry(%x: f32):
        acme.yield %x : f32
      }) {mode = 1} : () -> f32
    } {mode = 2}
    %2 = acme.reduce ins(%0 : f32)
        outs(%0 : f32) {
      acme.yield
    } -> tensor<4xf32>
  }
}

]]
local ROWS = select(2, DUMP:gsub('\n', ''))

local function captures(root, row)
  local query, found = vim.treesitter.query.get('mlir', 'highlights'), {}
  for id, node in query:iter_captures(root, 0, row, row + 1) do
    if node:start() == row and not node:missing() then
      table.insert(found, ('%s %s'):format(query.captures[id], vim.treesitter.get_node_text(node, 0)))
    end
  end
  return found
end

local function parsed_rows()
  local count = 0
  for _, tree in ipairs(vim.treesitter.get_parser():parse()) do
    for _, range in ipairs(tree:included_ranges(false)) do
      count = count + range[3] - range[1]
    end
  end
  return count
end

local function capture_at_cursor()
  vim.cmd('redraw')
  return table.remove(vim.treesitter.get_captures_at_cursor())
end

local function wait_for_folds()
  assert(vim.wait(60000, function()
    return vim.fn.foldlevel(vim.fn.line('$') - 3) > 0
  end))
end

-- Wherever a stretch starts, its colours are those of the whole.
t.open('small.log', DUMP:rep(3))
local whole = {}
for row = 0, ROWS - 1 do
  whole[row] = captures(vim.treesitter.get_parser():parse()[1]:root(), row)
end
t.open('large.log', DUMP:rep(2000))
for row = 1000 * ROWS, 1001 * ROWS - 1 do
  local parser = vim.treesitter.languagetree.new(0, 'mlir')
  parser:set_included_regions({ stretch.ranges(0, row, row + 3) })
  t.equal(captures(parser:parse(true)[1]:root(), row), whole[row % ROWS])
end

-- An edit while the folds are being made does not put them out of place.
vim.wait(5)
t.press('ggO<Esc>')
wait_for_folds()
local last = 1999 * ROWS + 2
local function fold_at(line)
  vim.cmd(line .. 'foldclose')
  local fold = { vim.fn.foldclosed(line) - last, vim.fn.foldclosedend(line) - last }
  vim.cmd(line .. 'foldopen')
  return fold
end
t.equal(vim.fn.foldclosed(last + 5), -1)
t.equal({ fold_at(last + 2), fold_at(last + 4), fold_at(last + 6) }, { { 2, 17 }, { 4, 5 }, { 6, 11 } })
t.equal(fold_at(last - ROWS), { -ROWS, -1 })

-- Each window is coloured, and little more than the windows is parsed.
t.press('G?acme.reduce<CR>')
t.equal(capture_at_cursor(), 'keyword.function')
t.press('<C-w>sgg/input<CR>')
t.equal(capture_at_cursor(), 'variable.parameter')
t.press('<C-w>j')
t.equal(capture_at_cursor(), 'keyword.function')
assert(parsed_rows() < 200)
t.press('<C-w>ozM')
assert(parsed_rows() < 200)
t.press('zR[[')
t.equal(vim.fn.line('.'), last + 3)
t.press('o%new = acme.typed<Esc>')
t.equal(capture_at_cursor(), 'keyword.function')

-- A function that is parsed only in part is no text object.
local long = 'x.func @long() {\n' .. ('  x.step\n'):rep(300) .. '}\n'
t.open('objects.mlir', (long .. 'x.func @short() {\n  x.step\n}\n'):rep(100))
t.press('15100G/@short<CR>')
local query, functions = vim.treesitter.query.get('mlir', 'textobjects'), {}
for id, node in query:iter_captures(vim.treesitter.get_parser():parse()[1]:root(), 0) do
  if vim.startswith(query.captures[id], 'function.') then
    functions[vim.treesitter.get_node_text(node, 0)] = true
  end
end
t.equal(functions, { ['x.func @short() {\n  x.step\n}'] = true, ['x.step'] = true })

-- A buffer that grows large, with a line that is too long to parse, and shrinks again.
t.open('grown.mlir', 'acme.first')
vim.fn.append(1, { '%0 = acme.weights dense<"0x' .. ('AB'):rep(500000) .. '"> : tensor<500000xi8>', 'acme.last' })
local tree = vim.treesitter.get_parser():parse()[1]
t.equal({ #tree:included_ranges(false), tree:root():has_error(), tree:root():named_child_count() }, { 2, false, 3 })
assert(vim.wait(60000, function()
  return vim.wo.foldmethod == 'manual'
end))
vim.fn.setline(2, vim.split(DUMP:rep(20), '\n'))
t.equal(vim.treesitter.get_parser():parse()[1]:root():end_(), vim.fn.line('$'))
