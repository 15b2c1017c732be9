-- No grammar parses 40 MB between two keys. So in a large buffer only a stretch is parsed: the lines
-- that are needed, from a line that plainly starts an operation, and the lines that open the regions
-- around them. Rows count from 0, and a stretch's nodes have the rows and columns of the buffer.

local api = vim.api
local shape = require('mlir_syntax.indent.shape')

local M = {}

--- A buffer of up to this size is parsed whole.
M.MAX_WHOLE_BYTES = 256 * 1024

-- How far up to look for a line to start at, and for the regions around that line.
local START_ROWS, ENCLOSING_ROWS = 100, 2000

-- The lines that an operation may take up to its `{`.
local HEADER_ROWS = 20

-- Of a longer line, as a rule a constant, the middle is left out.
local HEAD_BYTES, TAIL_BYTES = 8192, 1024

-- What is read of a line to tell its kind.
local GLANCE_BYTES = 400

---@param buffer integer
---@param row integer
---@return string
local function glance(buffer, row)
  return api.nvim_buf_get_text(buffer, row, 0, row, GLANCE_BYTES, {})[1]
end

---@param buffer integer
---@param row integer
---@return integer
local function length(buffer, row)
  return api.nvim_buf_get_offset(buffer, row + 1) - api.nvim_buf_get_offset(buffer, row) - 1
end

--- Whether a line heads a dump of a pass log. The second shape is that of LLVM 12 and before.
---@param line string
---@return boolean
function M.is_dump_header(line)
  return (line:find('^// %-%-%-%-%-// .-IR Dump ') or line:find('^// %*%*%* IR Dump ')) ~= nil
end

--- Whether a line starts an operation or a definition, whatever stands above it.
---@param line string
---@return boolean
function M.is_start(line)
  return shape.starts_operation(line)
    or line:find('^[#!][%w_$.-]+ =') ~= nil
    or vim.startswith(line, '{-#')
    or M.is_dump_header(line)
end

--- The row on which the operation that starts at `first` opens a region, if that is above `limit`.
---@param buffer integer
---@param first integer
---@param limit integer
---@return integer?
local function opening_row(buffer, first, limit)
  for row = first, math.min(first + HEADER_ROWS, limit - 1) do
    local size = length(buffer, row)
    local tail = api.nvim_buf_get_text(buffer, row, math.max(size - GLANCE_BYTES, 0), row, size, {})[1]
    if row > first and M.is_start(glance(buffer, row)) then
      return nil
    elseif tail:find('{%s*$') or tail:find('{%s*//') then
      return row
    end
  end
end

--- The first and last rows of the headers of the operations around a row, outermost first. Counting
--- braces would mean reading every byte above, so this goes by indentation.
---@param buffer integer
---@param first integer a row that starts an operation
---@return [integer, integer][]
local function enclosing(buffer, first)
  local headers, indent = {}, #glance(buffer, first):match('^%s*')
  for row = first - 1, math.max(first - ENCLOSING_ROWS, 0), -1 do
    if indent == 0 then
      break
    end
    local margin = api.nvim_buf_get_text(buffer, row, 0, row, indent, {})[1]:find('%S')
    if margin and M.is_start(glance(buffer, row)) then
      local last = opening_row(buffer, row, first)
      if last then
        table.insert(headers, 1, { row, last })
      end
      indent = margin - 1
    end
  end
  return headers
end

---@param buffer integer
---@param first integer
---@param last integer
---@param ranges Range6[] which gains the text of those rows
local function add_rows(buffer, first, last, ranges)
  local row, column, byte = first, 0, api.nvim_buf_get_offset(buffer, first)
  local offset = byte
  for current = first, last do
    local next_offset = api.nvim_buf_get_offset(buffer, current + 1)
    local tail = next_offset - offset - TAIL_BYTES
    if tail > HEAD_BYTES then
      table.insert(ranges, { row, column, byte, current, HEAD_BYTES, offset + HEAD_BYTES })
      row, column, byte = current, tail, offset + tail
    end
    offset = next_offset
  end
  table.insert(ranges, { row, column, byte, last + 1, 0, offset })
end

---@param buffer integer
---@return boolean
function M.is_large(buffer)
  return api.nvim_buf_get_offset(buffer, api.nvim_buf_line_count(buffer)) > M.MAX_WHOLE_BYTES
end

--- What to parse in order to know the rows from `top` to `bottom`.
---@param buffer integer
---@param top integer
---@param bottom integer
---@param hidden? table<integer, integer> for the first row of a closed fold its last; the rows between are left out
---@return Range6[] ranges
function M.ranges(buffer, top, bottom, hidden)
  local first = top
  for row = top, math.max(top - START_ROWS, 0), -1 do
    if row == 0 or M.is_start(glance(buffer, row)) then
      first = row
      break
    end
  end
  local ranges = {}
  for _, header in ipairs(enclosing(buffer, first)) do
    add_rows(buffer, header[1], header[2], ranges)
  end
  local from = first
  for fold_first, fold_last in vim.spairs(hidden or {}) do
    add_rows(buffer, from, fold_first, ranges)
    from = fold_last
  end
  add_rows(buffer, from, math.min(bottom, api.nvim_buf_line_count(buffer) - 1), ranges)
  return ranges
end

--- The tree of a few lines from a row on, as if the text started there.
---@param buffer integer
---@param row integer
---@return TSNode root
function M.tree_from(buffer, row)
  local lines = {}
  for at = row, math.min(row + HEADER_ROWS, api.nvim_buf_line_count(buffer) - 1) do
    table.insert(lines, api.nvim_buf_get_text(buffer, at, 0, at, HEAD_BYTES, {})[1] .. '\n')
  end
  return vim.treesitter.get_string_parser(table.concat(lines), 'mlir', { injections = { mlir = '' } }):parse()[1]:root()
end

return M
