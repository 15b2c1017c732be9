-- `]]` and `[[`: to the next or the previous function, named module or dump.

local api = vim.api
local stretch = require('mlir_syntax.stretch')

local M = {}

-- The lines that are fetched in one go.
local SLICE_ROWS = 500

--- Whether a row starts an operation that defines a symbol and has a signature or a region.
---@param row integer
---@param column integer
---@return boolean
local function defines_section(row, column)
  local name = stretch.root(0, row):descendant_for_range(row, column, row, column + 1)
  local operation = name and name:parent()
  if not operation or operation:type() ~= 'operation' then
    return false
  end
  local body, kinds = operation:field('body')[1], {}
  for child in (body or operation):iter_children() do
    kinds[child:type()] = true
  end
  return kinds.region_list or (kinds.symbol_name and (kinds.argument_list or kinds.region)) or false
end

--- The tree is asked last, because in a large buffer that takes a parse.
---@param line string
---@param row integer
---@return integer? column where a section starts, if one does
local function section_column(line, row)
  local column = line:find('[^ \t]') or 1
  local first = line:sub(column, column)
  if first == '%' then
    return nil
  elseif first == '/' then
    return stretch.is_dump_header(line) and 0 or nil
  end
  local is_call = line:find(') : (', 1, true) and not line:find('{%s*$')
  local has_symbol = line:find('^[%a_][%w_$. ]*@', column) or (first == '"' and line:find('sym_name', 1, true))
  return has_symbol and not is_call and defines_section(row, column - 1) and column - 1 or nil
end

---@param from integer a row, which is left out
---@param step 1|-1
---@return integer? row
---@return integer? column
local function next_section(from, step)
  local lines, offset = {}, 0
  for row = from + step, step > 0 and api.nvim_buf_line_count(0) - 1 or 0, step do
    if not lines[row - offset + 1] then
      offset = row - row % SLICE_ROWS
      lines = api.nvim_buf_get_lines(0, offset, offset + SLICE_ROWS, false)
    end
    local column = section_column(lines[row - offset + 1], row)
    if column then
      return row, column
    end
  end
end

--- Moves by `v:count1` sections, or by as many as there are.
---@param step 1|-1
function M.jump(step)
  local count = vim.v.count1
  vim.cmd("normal! m'")
  for _ = 1, count do
    local row, column = next_section(vim.fn.line('.') - 1, step)
    if not row then
      break
    end
    api.nvim_win_set_cursor(0, { row + 1, column })
  end
  if vim.o.foldopen:find('block') or vim.o.foldopen:find('all') then
    vim.cmd('normal! zv')
  end
end

return M
