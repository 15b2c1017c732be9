local t = ...

local function after(start, keys)
  t.open('indent.mlir', start)
  t.press(keys)
  return t.text()
end

-- With the binary, `=` gives what `fmt` does.
local examples = 0
for file in vim.fs.dir(vim.env.SCRIPTS .. '/../../../../test/indent') do
  if file:find('^%w+%.mlir$') then
    local result = t.read('test/indent/' .. file)
    local has_input, input = pcall(t.read, 'test/indent/' .. file:gsub('mlir$', 'input.mlir'))
    local shifted = result:gsub('[^\n]+', function(line)
      return line == '// -----' and line or '   ' .. line
    end)
    for _, start in ipairs({ has_input and input or result:gsub('\n +', '\n'), result, shifted }) do
      t.equal(after(start, 'gg=G'), result)
    end
    examples = examples + 1
  end
end
assert(examples > 0)
t.equal(after('x.f {\nx.a #x.k<\n 1>\nx.b\n}', 'gg=2j'), 'x.f {\n  x.a #x.k<\n 1>\nx.b\n}')

local ALIGNED = '\n      x.a ins(%b)\n          outs(%c)'
local large = 'x.f {' .. ('\n  x.step "' .. ('a'):rep(1000) .. '"'):rep(300)
local result = after(large .. '\nx.z' .. ALIGNED .. '\n}', '302G=G')
t.equal(result:sub(#large + 1), '\n  x.z\n  x.a ins(%b)\n      outs(%c)\n}')

-- Unfinished text, another step, and a missing binary leave `=` to the rules for typed lines.
local FLAT = 'x.f {\nx.a\nins(%b)\n// CHECK: a\nx.g {\n^c:\nx.d'
local TIDY = 'x.f {\n  x.a\n    ins(%b)\n// CHECK: a\n  x.g {\n  ^c:\n    x.d'
t.equal(after(FLAT, 'gg=G'), TIDY)
t.equal(after('x.f {\nx.a\n}', ':setlocal shiftwidth=4<CR>gg=G'), 'x.f {\n    x.a\n}')
vim.lsp.config('mlir_syntax', { cmd = { 'moved-away', 'lsp' } })
t.equal(after(FLAT .. '\n}\n}', 'gg=G'), TIDY .. '\n  }\n}')
