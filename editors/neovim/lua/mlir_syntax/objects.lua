-- Adds to the query of text objects what a query alone cannot say. The file itself stays plain, so that it also
-- works without this plugin.

local api = vim.api
local stretch = require('mlir_syntax.stretch')

local M = {}

-- A comment that is further than this from the cursor's is no part of its object.
local MOST_COMMENT_ROWS = 500

--- Whether all rows of a node were parsed, and what follows it too.
---@param node TSNode
---@param buffer integer
---@return boolean
local function is_whole(node, buffer)
  local first, _, last = node:range()
  local reach = 0
  for _, range in ipairs(node:tree():included_ranges(false)) do
    if range[1] <= first or range[1] == reach then
      reach = range[3]
    end
  end
  return reach >= api.nvim_buf_line_count(buffer) or (last + 1 < reach and not node:has_error())
end

--- In a large buffer, passes over objects that the parsed stretch cuts, so that `daf` never deletes a part of a
--- function.
---@param match table<integer, TSNode[]>
---@param source integer|string
---@return boolean
local function are_whole(match, _, source)
  if type(source) ~= 'number' or not stretch.is_large(source) then
    return true
  end
  return vim.iter(pairs(match)):all(function(_, nodes)
    return is_whole(nodes[1], source) and is_whole(nodes[#nodes], source)
  end)
end

--- The latest run of comment lines that was measured. A query asks for each of its lines in turn.
---@type { buffer: integer, tick: integer, range: Range4 }?
local latest

--- The lines of comment around a row, up to a blank line or code.
---@param buffer integer
---@param row integer
---@return Range4? range unless code stands on that row
local function comment_lines(buffer, row)
  local function line(at)
    local text = at >= 0 and math.abs(at - row) <= MOST_COMMENT_ROWS and vim.fn.getbufoneline(buffer, at + 1)
    return text and text:find('^%s*//') and text or nil
  end
  local tick = api.nvim_buf_get_changedtick(buffer)
  local is_current = latest and latest.buffer == buffer and latest.tick == tick
  if is_current and latest.range[1] <= row and row <= latest.range[3] then
    return latest.range
  elseif not line(row) then
    return nil
  end
  local first, last = row, row
  while line(first - 1) do
    first = first - 1
  end
  while line(last + 1) do
    last = last + 1
  end
  latest = { buffer = buffer, tick = tick, range = { first, line(first):find('/') - 1, last, #line(last) } }
  return latest.range
end

---@param match table<integer, TSNode[]>
---@param source integer|string
---@param directive any[] its name, and the capture
---@param metadata vim.treesitter.query.TSMetadata
local function widen_comment(match, _, source, directive, metadata)
  local id = directive[2]
  if type(source) == 'number' then
    local buffer = source == 0 and api.nvim_get_current_buf() or source
    metadata[id] = { range = comment_lines(buffer, (match[id][1]:start())) }
  end
end

---@param query string whose patterns stand apart by blank lines
---@return string
function M.refine(query)
  vim.treesitter.query.add_predicate('mlir-whole?', are_whole, { force = true })
  -- Without `all`, Neovim 0.11 gives a directive one node in place of a list.
  vim.treesitter.query.add_directive('mlir-comment-lines!', widen_comment, { force = true, all = true })
  return vim.iter(vim.split(query, '\n\n')):map(function(paragraph)
    -- To a query, comments with a blank line between them are in a row. So each is matched alone, and widened.
    paragraph = paragraph:gsub('%+ @comment%.outer', ' @comment.outer (#mlir-comment-lines! @comment.outer)')
    return paragraph:find('@') and ('(%s\n(#mlir-whole?))'):format(paragraph) or paragraph
  end):join('\n\n')
end

return M
