-- Indents as MLIR's printer does. Each dialect lays out the further lines of an operation in its
-- own way, so those stay where they are, unless they lie left of the operation.

local M = {}

local OPENERS = { ['{'] = true, ['('] = true, ['['] = true, ['<'] = true, ['{-#'] = true }
local CLOSERS = { ['}'] = true, [')'] = true, [']'] = true, ['>'] = true, ['#-}'] = true }

-- These hold statements, and a line within one continues nothing.
local LISTS = { source_file = true, block = true, ERROR = true }

---@param row integer from 0
---@return string
local function line_at(row)
  return vim.fn.getline(row + 1)
end

---@param root TSNode
---@param row integer
---@param column integer
---@return TSNode
local function token_at(root, row, column)
  return root:descendant_for_range(row, column, row, column + 1) or root
end

--- The last token above a row, comments aside.
---@param root TSNode
---@param row integer
---@return TSNode?
local function token_above(root, row)
  for above = row - 1, 0, -1 do
    local text = line_at(above)
    local length = text:match('^%s*//') and 0 or #(text:match('^.*%S') or '')
    while length > 0 do
      local token = token_at(root, above, length - 1)
      local parent = token:parent()
      local comment = parent and parent:type() == 'directive_comment' and parent or token
      if not comment:extra() or comment:type() == 'ERROR' then
        return token
      end
      length = #(text:sub(1, select(2, comment:start())):match('^.*%S') or '')
    end
  end
end

--- The indent that a bracket's content is measured from: that of its line, or, where the line
--- closes brackets that earlier lines opened, that of the line which opened them.
---@param root TSNode
---@param opener TSNode
---@return integer
local function margin(root, opener)
  local row, column = opener:start()
  local node = token_at(root, row, (line_at(row):find('%S') or 1) - 1) ---@type TSNode?
  local from = row
  while node do
    local start_row = node:start()
    local end_row, end_column = node:end_()
    if end_row > row or end_column > column then
      break
    end
    from, node = start_row, node:parent()
  end
  return vim.fn.indent(from + 1)
end

--- The bracket of a node that is still open at the start of a row.
---@param node TSNode
---@param row integer
---@return TSNode?
local function open_bracket(node, row)
  local open
  for child in node:iter_children() do
    if child:start() >= row then
      break
    elseif OPENERS[child:type()] then
      open = child
    elseif CLOSERS[child:type()] and not child:missing() then
      open = nil
    end
    -- A region has no other bracket, and may have thousands of blocks.
    if node:type() == 'region' then
      local last = assert(node:child(node:child_count() - 1))
      return (last:missing() or last:type() ~= '}' or last:start() >= row) and open or nil
    end
  end
  return open
end

---@param root TSNode
---@param opener TSNode
---@param row integer
---@param is_label boolean
---@return integer
local function inside(root, opener, row, is_label)
  local base, current = margin(root, opener), vim.fn.indent(row + 1)
  local is_region = assert(opener:parent()):type() == 'region'
  if line_at(row):match('^%s*[]})>]') or line_at(row):match('^%s*#%-}') or is_label then
    return base
  elseif not is_region and line_at(row):match(current > base and '%S' or '^%s*%^') then
    -- A list of successors may be printed without any indent.
    return math.max(current, base)
  end
  local opener_row, column = opener:end_()
  local rest = line_at(opener_row):sub(column + 1)
  local is_aligned = not is_region and rest:match('%S') and not rest:match('^%s*//')
  return is_aligned and vim.fn.virtcol({ opener_row + 1, column }) or base + vim.fn.shiftwidth()
end

---@param number integer the line, from 1
---@return integer
function M.of(number)
  local parser = require('mlir_syntax').status.mlir == true and vim.treesitter.get_parser(0, 'mlir')
  if not parser then
    return -1
  end
  local root, row, text = parser:parse()[1]:root(), number - 1, vim.fn.getline(number)
  local node = token_above(root, row)
  local first = token_at(root, row, (text:find('%S') or 1) - 1)
  local is_label = text:match('^%s*%^') ~= nil and first:type() ~= 'block_use'
  if node and OPENERS[node:type()] then
    return inside(root, node, row, is_label)
  end
  while node do
    local opener = not LISTS[node:type()] and open_bracket(node, row)
    if opener and (not is_label or node:type() == 'region') then
      return inside(root, opener, row, is_label)
    end
    local end_row, end_column = node:end_()
    local goes_on = end_row > row or (end_row == row and end_column > 0)
    if goes_on and (node:type() == 'operation' or node:type():match('_definition$')) and not is_label then
      local base, current = vim.fn.indent(node:start() + 1), vim.fn.indent(number)
      local is_clause = text:match('^%s*case%s') or text:match('^%s*default%s') or text:match('^%s*[{}]')
      return current >= base and current or base + (is_clause and 0 or vim.fn.shiftwidth())
    end
    local parent = node:parent()
    -- In broken text the line above is the best guide.
    if parent and parent:type() == 'ERROR' and not parent:parent() then
      return vim.fn.indent(node:start() + 1)
    end
    node = parent
  end
  return 0
end

return M
