-- The 'formatexpr'. Only a comment of prose may be wrapped at 'textwidth': a break would end a string, and would
-- make the tail of a CHECK line a plain comment, which FileCheck passes over.

local M = {}

local VIM_WRAPS, DONE = 1, 0

---@param line string
---@return boolean
local function is_prose(line)
  -- FileCheck takes any word for a prefix, but the grammar knows only those in capitals.
  if not line:find('^%s*//') or line:find('^%s*//%s*%l[%w_-]*:') or line:find('^%s*// ?%-%-%-') then
    return false
  end
  local ok, parser = pcall(vim.treesitter.get_string_parser, line .. '\n', 'mlir', { injections = { mlir = '' } })
  return ok and parser:parse()[1]:root():child(0):type() == 'comment'
end

---@return integer
function M.format()
  local first, last = vim.v.lnum, vim.v.lnum + vim.v.count - 1
  local lines = vim.iter(vim.api.nvim_buf_get_lines(0, first - 1, last, false))
  if lines:all(function(line)
    return line == '' or is_prose(line)
  end) then
    return VIM_WRAPS
  elseif not vim.fn.mode():find('^[iR]') then
    vim.cmd(('silent normal! %dG=%dG'):format(first, last))
  end
  return DONE
end

return M
