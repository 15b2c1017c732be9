-- Tells MLIR by its first lines, where the name of a file does not.

local M = {}

--- `cargo xtask generate` copies these from tree-sitter.json.
M.EXTENSIONS = { 'mlir', 'ttir', 'ttgir', 'cir', 'qke' }

-- A compiler may print its command line and some warnings before the first dump.
local FIRST_LINES = 100

-- Lines that no other language starts with. `%s` stands for white space.
local OPENINGS = {
  '^module%s*{',
  '^module%s+@',
  '^module%s+attributes%s*{',
  '^builtin%.module%s[^=]',
  '^[#!][%w_$.-]+ = [#!]?[%w_.]+[<(]', -- an alias
  '^![%w_$.-]+ = [%w_]+%s*$', -- with `#`, this is as often a setting that is commented out
  '^"[%w_]+%.[%w_.]+"%(.*%)%s*[:<({]', -- the generic form
  '^%%[%w_%%:, ]+= "[%w_]+%.[%w_.]+"%(',
  '^[%a_][%w_]*%.[%w_.]+ [%l ]*@[%w_"$.]+%(', -- as `func.func private @f(`
  '^[%a_][%w_]*%.[%w_.]+ [%l ]*@[%w_"$.]+ [:{(]',
  '^[%a_][%w_]*%.[%w_.]+ [%l ]*@[%w_"$.]+ attributes',
  '^%%[%w_%%:, ]+= [%a_][%w_]*%.[%a_][%w_.]*[ (<].*: ', -- without the type, `%s = os.name` would do
  '^%%%d+ = [%a_][%w_]*%.[%a_][%w_.]* ',
  '^%S+%.mlir:%d+:%d+: %l+: ', -- a compiler's message
}

---@param line string
---@return boolean
local function is_opening(line)
  return vim.iter(OPENINGS):any(function(opening)
    return line:find(opening)
  end)
end

--- Whether a text plainly holds MLIR: its first line of code is one that only MLIR has. If that line merely has
--- the shape of an operation with a region, the next decides.
---@param lines string[]
---@return boolean
function M.is_mlir(lines)
  for _, line in ipairs(lines) do
    line = vim.trim(line:sub(1, 400))
    if is_opening(line) then
      return true
    elseif not (line == '' or line:find('^//') or line:find('^%^.*:$') or line:find('^[%a_][%w_]*%.[%w_.]+ .*{$')) then
      return false
    end
  end
  return false
end

---@param buffer integer
---@return string[]
local function first_lines(buffer)
  -- Neovim passes -1 when it is asked about a name alone.
  return buffer < 0 and {} or vim.api.nvim_buf_get_lines(buffer, 0, FIRST_LINES, false)
end

--- For a log, standard input, or any file of no other type.
---@param _ string the path
---@param buffer integer
---@return 'mlir'?
function M.by_content(_, buffer)
  local lines = first_lines(buffer)
  return (vim.iter(lines):any(require('mlir_syntax.stretch').is_dump_header) or M.is_mlir(lines)) and 'mlir' or nil
end

--- Flang and FIRRTL share `.fir`. FIRRTL's comments start with `;`.
---@param path string
---@param buffer integer
---@return 'mlir'?
function M.flang(path, buffer)
  local first = vim.iter(first_lines(buffer)):find(function(line)
    return line:find('%S')
  end)
  return first and first:find('^%s*//') and 'mlir' or M.by_content(path, buffer)
end

return M
