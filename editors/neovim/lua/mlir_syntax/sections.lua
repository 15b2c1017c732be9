-- `]]` and `[[`: to the next or the previous function, named module or dump.

local api = vim.api
local stretch = require('mlir_syntax.stretch')

local M = {}

-- The lines that may start a section. Vim's search finds them sooner than a loop over all lines would.
local CANDIDATE = [[\%#=1\C^\s*\%(\h[0-9A-Za-z_$. ]*@\|".*sym_name\|//.*IR Dump\)]]

--- Whether a row starts an operation that defines a symbol and has a signature or a region.
---@param row integer
---@param column integer
---@return boolean
local function defines_section(row, column)
  local root ---@type TSNode
  if stretch.is_large(0) then
    root, row = stretch.tree_from(0, row), 0
  else
    root = assert(vim.treesitter.get_parser(0, 'mlir')):parse()[1]:root()
  end
  local name = root:descendant_for_range(row, column, row, column + 1)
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
  if line:sub(column, column) == '/' then
    return stretch.is_dump_header(line) and 0 or nil
  end
  local is_call = line:find(') : (', 1, true) and not line:find('{%s*$')
  return not is_call and defines_section(row, column - 1) and column - 1 or nil
end

--- The nearest section above or below the cursor's line.
---@param step 1|-1
---@return integer? row
---@return integer? column
local function next_section(step)
  local view = vim.fn.winsaveview()
  local row, column ---@type integer, integer?
  repeat
    vim.fn.cursor(0, 1)
    row = vim.fn.search(CANDIDATE, step > 0 and 'W' or 'bW') - 1
    column = row >= 0 and section_column(api.nvim_get_current_line(), row) or nil
  until column or row < 0
  vim.fn.winrestview(view)
  return column and row, column
end

--- Moves by `v:count1` sections, or by as many as there are.
---@param step 1|-1
function M.jump(step)
  local count = vim.v.count1
  vim.cmd("normal! m'")
  for _ = 1, count do
    local row, column = next_section(step)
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
