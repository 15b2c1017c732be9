local t = ...

local function typed(start, keys)
  t.open('typed.mlir', start)
  t.press('gg' .. keys .. '<Esc>')
  return t.text()
end

t.equal(
  typed('', 'ix.f @f() {<CR>x.if %c {<CR>x.a<CR>} else {<CR>x.b<CR>}<CR>^next:<CR>return<CR>}<CR>x.g'),
  'x.f @f() {\n  x.if %c {\n    x.a\n  } else {\n    x.b\n  }\n^next:\n  return\n}\nx.g'
)
t.equal(
  typed('x.f {\n  x.a\n}', 'jox.for %i = %n { // why<CR>x.b {<CR>k = 1<CR>}<CR>}<CR>x.c'),
  'x.f {\n  x.a\n  x.for %i = %n { // why\n    x.b {\n      k = 1\n    }\n  }\n  x.c\n}'
)

t.equal(
  typed('', 'ix.f @f(%a: i1,<CR>%b: i1) {<CR>x.a %a,<CR>%b<CR>x.b [<CR>1,<CR>2<CR>]<CR>}'),
  'x.f @f(%a: i1,\n       %b: i1) {\n  x.a %a,\n    %b\n  x.b [\n    1,\n    2\n  ]\n}'
)
t.equal(typed('x.f {\nx.a #x.k<\n 1>\n}', '=G'), 'x.f {\n  x.a #x.k<\n 1>\n}')

local EXAMPLES = vim.env.SCRIPTS .. '/../../../../test/indent/'

local function read(path)
  return table.concat(vim.fn.readfile(path), '\n')
end

local inputs, results = {}, {}
for _, path in ipairs(vim.fn.glob(EXAMPLES .. '*.mlir', false, true)) do
  if not path:find('%.input%.mlir$') then
    local result, input = read(path), path:gsub('mlir$', 'input.mlir')
    input = vim.uv.fs_stat(input) and read(input) or result:gsub('\n +', '\n')
    local shifted = result:gsub('[^\n]+', function(line)
      return line == '// -----' and line or '   ' .. line
    end)
    for _, start in ipairs({ input, result, shifted }) do
      t.equal(typed(start, '=G'), result)
    end
    table.insert(inputs, input)
    table.insert(results, result)
  end
end
assert(#results > 0)

-- One operation around many times the lines that are parsed for a single one.
local function wrapped(name, indent)
  return 'x.all {' .. ('\n' .. read(EXAMPLES .. name)):gsub('\n', '\n' .. indent):rep(80) .. '\n}'
end
t.equal(typed(wrapped('aligned.input.mlir', ''), '=G'), wrapped('aligned.mlir', '  '))
t.equal(typed((table.concat(inputs, '\n') .. '\n'):rep(12), '=G'), (table.concat(results, '\n') .. '\n'):rep(12))

-- Far from the start of a region, only the lines nearby are parsed.
local longest, parse = 0, vim.treesitter.get_string_parser
vim.treesitter.get_string_parser = function(text, ...)
  longest = math.max(longest, #text)
  return parse(text, ...)
end
local long = 'x.f {\n  x.g {\n' .. ('    %a = x.a %b : i32\n'):rep(5000)
t.equal(typed(long, 'Gddox.b<CR>^b:<CR>x.c<CR>}<CR>x.d<CR>}'), long .. '    x.b\n  ^b:\n    x.c\n  }\n  x.d\n}')
assert(longest > 0 and longest < #long / 20, longest)
