-- The 'indentexpr'. A typed line goes by indent/typing.lua, and `=` asks `mlir-syntax fmt`.

local stretch = require('mlir_syntax.stretch')
local typing = require('mlir_syntax.indent.typing')

local M = {}

-- `fmt` has no other step.
local FMT_STEP = 2

local FMT_MILLISECONDS = 60000

-- CTRL-F asks for a line's indent outright. 'indentexpr' is not told which key it was.
local is_asked = false
vim.on_key(function(key)
  is_asked = key == '\6'
end, vim.api.nvim_create_namespace('mlir_syntax.indent'))

--- The lines of the current buffer as `fmt` would write them, unless it is missing or finds a syntax error.
---@return string[]?
local function formatted()
  local binary = require('mlir_syntax').binary()
  if binary and vim.fn.shiftwidth() == FMT_STEP then
    local lines = vim.api.nvim_buf_get_lines(0, 0, -1, false)
    local ran = vim.system({ binary, 'fmt', '-' }, { stdin = table.concat(lines, '\n') }):wait(FMT_MILLISECONDS)
    local result = ran and ran.code == 0 and vim.split(ran.stdout, '\n', { plain = true })
    return result and #result == #lines and result or nil
  end
end

--- What one `=` has learnt so far. It asks for line after line, and 'changedtick' stands still until it is done.
---@type { buffer: integer, tick: integer, number: integer, has_asked?: boolean, lines?: string[] }?
local run

---@param number integer
---@return integer
local function reindent(number)
  local buffer, tick = vim.api.nvim_get_current_buf(), vim.b.changedtick
  local goes_on = run and run.buffer == buffer and run.tick == tick and run.number == vim.fn.prevnonblank(number - 1)
  run = goes_on and run or { buffer = buffer, tick = tick, number = number }
  run.number = number
  -- A large buffer is not sent for the sake of one line.
  if not run.has_asked and (goes_on or not stretch.is_large(buffer)) then
    run.has_asked, run.lines = true, formatted()
  end
  local line = vim.fn.getline(number)
  if run.lines then
    local blanks = run.lines[number]:match('^[ \t]*')
    return blanks == line:match('^[ \t]*') and -1 or #blanks
  end
  -- Many authors keep their CHECK lines at the margin.
  return vim.startswith(line, '//') and -1 or typing.place(number)
end

---@param number integer the line, from 1
---@return integer indent or -1, to leave the line as it is
function M.of(number)
  local line = vim.fn.getline(number)
  if line:find('%S') and not vim.fn.mode():find('^[iR]') then
    return reindent(number)
  end
  -- The line is new, or its first character has just been typed.
  local is_first = not line:sub(1, vim.fn.col('.') - 1):find('%S.')
  return (is_first or is_asked) and typing.place(number) or typing.settle(number)
end

return M
