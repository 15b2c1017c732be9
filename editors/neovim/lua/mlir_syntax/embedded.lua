-- Finds MLIR within Python, C++ and TableGen, for the injections of those languages in queries/.

local api = vim.api

local M = {}

-- How much of a string is read to tell whether it is MLIR.
local FIRST_ROWS = 100

---@param source integer|string a buffer, or a text
---@param first integer
---@param last integer the row after the last, or -1
---@return string[]
local function rows(source, first, last)
  if type(source) == 'number' then
    return api.nvim_buf_get_lines(source, first, last, false)
  end
  return vim.list_slice(vim.split(source, '\n'), first + 1, last >= 0 and last or nil)
end

---@param node TSNode
---@param source integer|string
---@param most integer
---@return string text of its first rows
local function start_of(node, source, most)
  local row, column, end_row, end_column = node:range()
  local lines = rows(source, row, math.min(end_row + 1, row + most))
  if lines[end_row - row + 1] then
    lines[#lines] = lines[#lines]:sub(1, end_column)
  end
  return table.concat(lines, '\n'):sub(column + 1)
end

--- Whether a Python string or a C++ raw string plainly holds MLIR.
---@param literal string with its quotes
---@return boolean
local function holds_mlir(literal)
  local delimiter, text = literal:match('^%w*R"([^%s()"\\]*)%((.*)')
  if delimiter and delimiter:lower() == 'mlir' then
    return true
  elseif not literal:find(' ', 1, true) then
    return false
  elseif not text then
    text = literal:match('^%a*"""(.*)') or literal:match("^%a*'''(.*)") or literal:match('^%a*.(.*)')
    text = text:gsub('\\\n', ''):gsub('\\n', '\n'):gsub('\\"', '"')
  end
  -- Undo an f-string, or a template for `format`.
  text = text:gsub('{{', '\1'):gsub('{[%w_][^{}\n]*}', function(field)
    return field:find('^{[%w_.]+%s*=') and field or 'x'
  end):gsub('\1', '{')
  return require('mlir_syntax.detect').is_mlir(vim.split(text, '\n'))
end

---@class mlir_syntax.Test
---@field is_mlir boolean it runs FileCheck, and some pattern is plainly of MLIR
---@field prefixes table<string, true>
---@field size integer its lines, when it was read

--- What is known of each Python buffer. It is read again only when its number of lines changes, and only for a
--- comment that is not yet known to be a directive, so that typing stays quick.
---@type table<integer, mlir_syntax.Test>
local tests = {}

-- As `%0 = arith.addi`, `func.func @f`, `"acme.add"(`, `tensor<4xf32>` and `module {`.
local PATTERNS_OF_MLIR = {
  '%%.* = "?%l[%w_]*%.%l',
  '%l%.[%l_][%w_.]* [%l ]*[%%@]',
  '"%l[%w_]*%.[%w_.]+"%(',
  '%f[%w]tensor<',
  '%f[%w]memref<',
  '%f[%w]affine_map<',
  '[!#]%l[%w_]*%.[%w_]+<',
  ':%s*module {',
}

---@param lines string[]
---@return mlir_syntax.Test
local function read_test(lines)
  local prefixes, runs_filecheck, has_mlir = { CHECK = true }, false, false
  for _, line in ipairs(lines) do
    runs_filecheck = runs_filecheck or line:find('[Ff]ile[Cc]heck') ~= nil
    for list in line:gmatch('check%-prefixe?s?[= ]["\']?([%w_,-]+)') do
      for prefix in list:gmatch('[^,]+') do
        prefixes[prefix] = true
      end
    end
    if not has_mlir and line:find('^%s*#%s*%u[%w_-]*[:{]') then
      has_mlir = vim.iter(PATTERNS_OF_MLIR):any(function(pattern)
        return line:find(pattern)
      end)
    end
  end
  return { is_mlir = runs_filecheck and has_mlir, prefixes = prefixes, size = #lines }
end

--- Whether a Python comment is a directive of a file that runs FileCheck on MLIR.
---@param comment string
---@param source integer|string
---@return boolean
local function is_directive(comment, source)
  local name = comment:match('^#%s+(%u[%w_-]*):') or comment:match('^#%s+(%u[%w_-]*){LITERAL}:')
  ---@param test mlir_syntax.Test?
  local function is_of(test)
    local prefix = name:gsub('%-COUNT%-%d+$', ''):gsub('%-%u+$', '')
    return test ~= nil and test.is_mlir and (test.prefixes[name] or test.prefixes[prefix]) == true
  end
  if not name or name:find('%l%l') then
    return false
  elseif type(source) == 'string' then
    return is_of(read_test(rows(source, 0, -1)))
  end
  local buffer = source == 0 and api.nvim_get_current_buf() or source
  if not is_of(tests[buffer]) and (tests[buffer] or {}).size ~= api.nvim_buf_line_count(buffer) then
    tests[buffer] = read_test(rows(buffer, 0, -1))
  end
  return is_of(tests[buffer])
end

--- The rows within one of the `mlir` fences of a text, counted from the text's first.
---@param text string
---@param wanted integer which of them, from 1
---@return integer? first
---@return integer? after
local function fence(text, wanted)
  local row, first = 0, nil
  for line in vim.gsplit(text, '\n', { plain = true }) do
    if first and line:find('```') then
      return first, row
    elseif line:find('```%s*[Mm][Ll][Ii][Rr]%s*$') then
      wanted = wanted - 1
      first = wanted == 0 and row + 1 or nil
    end
    row = row + 1
  end
end

---@return boolean
local function is_on()
  return vim.g.mlir_injections ~= false and require('mlir_syntax').status.mlir == true
end

function M.register()
  -- Without `all`, Neovim 0.11 gives a directive one node in place of a list.
  local query, options = vim.treesitter.query, { force = true, all = true }
  query.add_predicate('mlir-string?', function(match, _, source, predicate)
    return is_on() and holds_mlir(start_of(match[predicate[2]][1], source, FIRST_ROWS))
  end, options)
  query.add_predicate('mlir-directive?', function(match, _, source, predicate)
    return is_on() and is_directive(start_of(match[predicate[2]][1], source, 1), source)
  end, options)
  query.add_directive('mlir-fence!', function(match, _, source, directive, metadata)
    local node = match[directive[2]][1]
    local text = is_on() and vim.treesitter.get_node_text(node, source) or ''
    local first, after = nil, nil
    if text:find('```', 1, true) then
      first, after = fence(text, tonumber(directive[3]) --[[@as integer]])
    end
    if first and after > first then
      local top = node:start()
      metadata['injection.language'], metadata[directive[2]] = 'mlir', { range = { top + first, 0, top + after, 0 } }
    end
  end, options)
end

return M
