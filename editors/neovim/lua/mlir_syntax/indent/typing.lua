-- Indents a line while it is being typed. It follows crates/mlir-syntax/src/jobs/format/typing/, and the
-- examples in test/typing hold both to the same results. Lines count from 1.

local Nesting = require('mlir_syntax.indent.nesting')
local shape = require('mlir_syntax.indent.shape')

local M = {}

-- How far up to look for the operation that owns a line's region.
local MOST_LINES = 200

--- A very long line is taken to close its own brackets, but for a `{` at its end.
---@param number integer
---@return string code empty for a blank line and for a comment
local function code_at(number)
  local function part(from, to)
    return vim.api.nvim_buf_get_text(0, number - 1, from, number - 1, to, {})[1]
  end
  local length = vim.api.nvim_buf_get_offset(0, number) - vim.api.nvim_buf_get_offset(0, number - 1)
  if length <= shape.LONGEST_LINE then
    return shape.code_of(part(0, -1))
  end
  local start = shape.code_of(part(0, shape.LONGEST_LINE)):match('^[^([{<]*')
  return start == '' and '' or start .. '()' .. (part(-3, -1):match('{$') or '')
end

--- What is open where a line starts.
---@param number integer
---@return mlir_syntax.Nesting
local function nesting_at(number)
  local lines, count, least = {}, 0, nil ---@type [string, integer][], integer, integer?
  for above = number - 1, 1, -1 do
    local code, indent = code_at(above), vim.fn.indent(above)
    if code ~= '' then
      local is_start = indent <= (least or indent) and shape.start_of(code).is_plain
      local is_owner = is_start and (indent == 0 or indent < (least or indent))
      if is_start or vim.startswith(code, '}') then
        least = math.min(indent, least or indent)
      end
      table.insert(lines, { code, indent })
      count = is_start and #lines or count
      if is_owner or #lines == MOST_LINES then
        break
      end
    elseif indent == 0 and vim.startswith(vim.fn.getline(above), '// -----') then
      break
    end
  end
  count = count > 0 and #lines == MOST_LINES and count or #lines
  local nesting = Nesting.new(count > 0 and lines[count][2] or 0, vim.fn.shiftwidth())
  for at = count, 1, -1 do
    nesting:read(unpack(lines[at]))
  end
  return nesting
end

--- The indent that a line would get if it were empty.
---@param number integer
---@param nesting mlir_syntax.Nesting
---@return integer
local function guess(number, nesting)
  for below = number + 1, math.min(number + MOST_LINES, vim.fn.line('$')) do
    local code, indent = code_at(below), vim.fn.indent(below)
    if code ~= '' then
      return nesting:is_aligned(code, indent) and indent or nesting:guess()
    end
  end
  return nesting:guess()
end

---@param number integer
---@return integer? indent if the line is a comment
local function comment_at(number)
  return vim.fn.getline(number):find('^%s*//') and vim.fn.indent(number) or nil
end

--- Where a line belongs.
---@param number integer
---@return integer
function M.place(number)
  local nesting, code = nesting_at(number), code_at(number)
  if code ~= '' then
    return nesting:place(code, vim.fn.indent(number))
  elseif vim.fn.getline(number):find('^%s*// ?%-%-%-') then
    return vim.fn.indent(number)
  end
  return comment_at(number) and comment_at(number - 1) or guess(number, nesting)
end

--- The same, for code that still has the indent which its line was opened with. Any other indent is the
--- author's choice, and stays.
---@param number integer
---@return integer
function M.settle(number)
  local code, indent = code_at(number), vim.fn.indent(number)
  local nesting = code ~= '' and nesting_at(number)
  local is_fresh = nesting and (indent == guess(number, nesting) or indent == comment_at(number - 1))
  return is_fresh and nesting:place(code, indent) or indent
end

return M
