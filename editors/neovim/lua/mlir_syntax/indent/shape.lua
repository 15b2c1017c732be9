-- What the first word of a line tells. It follows crates/mlir-syntax/src/jobs/format/typing/shape.rs.

local words = require('mlir_syntax.words')

local M = {}

--- A longer line holds a constant, and is not read to its end.
M.LONGEST_LINE = 4096

--- A line without its indent and its comment, and with each string emptied.
---@param line string
---@return string
function M.code_of(line)
  local code = line:gsub('\\.', ''):gsub('"[^"]*"?', '""'):gsub('//.*', '')
  return vim.trim(code)
end

--- Whether the cursor is in a comment or a string, where `%` is to see no brackets.
---@return 0|1
function M.is_cursor_in_text()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local before = column <= M.LONGEST_LINE and vim.api.nvim_buf_get_text(0, row - 1, 0, row - 1, column, {})[1] or ''
  return vim.endswith(M.code_of(before .. ' <'), '<') and 0 or 1
end

--- Whether a line starts an operation, whatever stands above it. test/line-starts.txt has examples.
---@param line string
---@return boolean
function M.starts_operation(line)
  local rest = line:match('^%s*%%[%w_$.%%:, -]*=%s*(.*)') or line:match('^%s*(.*)')
  local name, after = rest:match('^([%a_][%w_$.]*)(.*)')
  if not name then
    return rest:find('^"[^"]*%.[^"]*"%(') ~= nil
  end
  local is_name = name == 'module' or (name:find('%.') ~= nil and not name:find('%.$'))
  return is_name and not (after:find('^%s*=') or after:find('^[:,/-]'))
end

---@class mlir_syntax.Start
---@field has_results boolean
---@field word string the word after any results; it may be empty
---@field rest string what follows that word and the blanks after it
---@field is_name boolean the word may name an operation: it is no key, no item of a list and no type with parameters
---@field is_plain boolean the name can only be an operation's

---@param code string
---@return mlir_syntax.Start
function M.start_of(code)
  local results, after = code:match('^(%%[%w_$.%%:, -]*)=%s*(.*)')
  local has_results = results ~= nil and not results:find(': ')
  local name = has_results and after or code
  local word = name:match('^[%a_][%w_$.]*') or ''
  local rest = name:match('^%s*(.*)', #word + 1)
  local is_name = word ~= '' and (has_results or not rest:find(word:find('%.') and '^[]=,)>]' or '^[]=,)><]'))
  local is_known = is_name and (M.starts_operation(code) or vim.list_contains(words.CORE_OPERATIONS, word))
  local is_plain = is_known or name:find('^""%s*%(') ~= nil
  return { has_results = has_results, word = word, rest = rest, is_name = is_name, is_plain = is_plain }
end

return M
