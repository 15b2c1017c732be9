-- A copy of the lines around one that is to be indented. It is all that indenting ever parses.
--
-- `=` asks for one line after another, and moves each before it asks for the next. The copy still
-- has them as they were written, which is what tells how a continuation line was aligned.

local stretch = require('mlir_syntax.stretch')
local survey = require('mlir_syntax.indent.survey')

local M = {}

-- How much is copied around a single line.
local ROWS_ABOVE, BYTES_ABOVE, ROWS_BELOW = 100, 16 * 1024, 16

-- How far the copy stays ahead of `=`, so that it holds the end of most regions.
local LEAD_ROWS = 300

local MOST_OUTER_REGIONS = 100

---@class mlir_syntax.Excerpt
---@field lines mlir_syntax.Line[]
---@field shift integer the number of a line in the buffer, less its index here
---@field first integer the index of the first line that is no stand-in
---@field buffer integer
---@field tick integer
---@field asked integer the number of the line that was last asked for

--- Copies the rows of a stretch from `top` on. Of a very long line, the stretch has only the two ends.
---@param lines mlir_syntax.Line[]
---@param ranges Range6[]
---@param top integer
local function copy(lines, ranges, top)
  local texts, count = {}, vim.fn.line('$') ---@type table<integer, string>, integer
  for _, range in ipairs(ranges) do
    local is_last = range[4] >= count
    local end_row, end_column = is_last and count - 1 or range[4], is_last and -1 or range[5]
    for at, text in ipairs(vim.api.nvim_buf_get_text(0, range[1], range[2], end_row, end_column, {})) do
      local row = range[1] + at - 1
      if row < range[4] or range[5] > 0 then
        texts[row] = (texts[row] or '') .. text:gsub('\n', ' ')
      end
    end
  end
  while texts[top] do
    table.insert(lines, { text = texts[top], indent = vim.fn.indent(top + 1) })
    top = top + 1
  end
end

---@param number integer
---@return mlir_syntax.Excerpt
local function around(number)
  local row = number - 1
  local top, offset = math.max(row - ROWS_ABOVE, 0), vim.api.nvim_buf_get_offset(0, row)
  while top < row - 2 and offset - vim.api.nvim_buf_get_offset(0, top) > BYTES_ABOVE do
    top = top + 1
  end
  local ranges, first = stretch.ranges(0, top, row + ROWS_BELOW)
  -- The regions that are open above the copy get stand-ins, one for each level of its first line.
  local lines, step, indent = {}, vim.fn.shiftwidth(), first > 0 and vim.fn.indent(first + 1) or 0
  for level = math.min(math.floor(indent / step), MOST_OUTER_REGIONS), 1, -1 do
    table.insert(lines, { text = 'outer.operation {', indent = indent - level * step })
  end
  local stand_ins = #lines
  copy(lines, ranges, first)
  return { lines = lines, shift = first - stand_ins, first = stand_ins + 1 }
end

--- Drops the lines above the latest statement at the top level, and doubles the rest.
---@param excerpt mlir_syntax.Excerpt
---@param number integer
local function extend(excerpt, number)
  local from = number - excerpt.shift
  while from > 1 and not survey.is_at_top_level(excerpt.lines[from]) do
    from = from - 1
  end
  excerpt.lines = vim.list_slice(excerpt.lines, from)
  excerpt.shift, excerpt.first = excerpt.shift + from - 1, math.max(excerpt.first - from + 1, 1)
  local top = excerpt.shift + #excerpt.lines
  copy(excerpt.lines, stretch.ranges(0, top, top + #excerpt.lines + 2 * LEAD_ROWS), top)
end

---@type mlir_syntax.Excerpt?
local latest

--- The surveyed lines around one of the current buffer.
---@param number integer
---@return mlir_syntax.Excerpt
function M.of(number)
  local buffer, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  -- The tick stands still until `=` is done.
  local goes_on = latest
    and latest.buffer == buffer
    and latest.tick == tick
    and latest.asked == vim.fn.prevnonblank(number - 1)
    and latest.lines[number - latest.shift]
  if not (latest and goes_on) then
    latest = around(number)
    survey.fill(latest.lines)
  elseif latest.shift + #latest.lines < math.min(number + LEAD_ROWS, vim.fn.line('$')) then
    extend(latest, number)
    survey.fill(latest.lines)
  end
  latest.buffer, latest.tick, latest.asked = buffer, tick, number
  return latest
end

return M
