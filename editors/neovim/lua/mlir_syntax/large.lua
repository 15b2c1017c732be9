-- Has the parser of a large buffer parse only what the windows show. Neovim's highlighter and every
-- plugin share that parser, so none of them starts a parse of the whole buffer.

local api = vim.api
local stretch = require('mlir_syntax.stretch')

local M = {}

-- A stretch starts and ends at a multiple of this, so that most scrolling needs no parse.
local STEP_ROWS = 16

---@class mlir_syntax.View
---@field top integer
---@field bottom integer
---@field hidden table<integer, integer> for the first row of each closed fold, its last

--- The rows that the current window shows, and some more.
---@return mlir_syntax.View
local function view()
  local first, last, hidden = vim.fn.line('w0'), vim.fn.line('w$'), {}
  local line = first
  while line <= last do
    local fold_end = vim.fn.foldclosedend(line)
    if fold_end > line + 1 then
      hidden[line - 1] = fold_end - 1
    end
    line = math.max(line, fold_end) + 1
  end
  local top = math.max(math.floor(first / STEP_ROWS - 0.5) * STEP_ROWS, 0)
  return { top = top, bottom = math.ceil(last / STEP_ROWS + 0.5) * STEP_ROWS, hidden = hidden }
end

--- The current window's comes first, because plugins take the first tree for the only one.
---@param buffer integer
---@return mlir_syntax.View[]
local function views(buffer)
  local found = {}
  for _, window in ipairs(api.nvim_tabpage_list_wins(0)) do
    if api.nvim_win_get_buf(window) == buffer then
      local place = window == api.nvim_get_current_win() and 1 or #found + 1
      table.insert(found, place, api.nvim_win_call(window, view))
    end
  end
  return #found > 0 and found or { { top = 0, bottom = 4 * STEP_ROWS, hidden = {} } }
end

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

--- Makes a query of text objects pass over those that a stretch cuts, so that `daf` never deletes
--- a part of a function.
---@param query string whose patterns stand apart by blank lines
---@return string
function M.whole_objects(query)
  vim.treesitter.query.add_predicate('mlir-whole?', function(match, _, source)
    if type(source) ~= 'number' or not stretch.is_large(source) then
      return true
    end
    return vim.iter(pairs(match)):all(function(_, nodes)
      return is_whole(nodes[1], source) and is_whole(nodes[#nodes], source)
    end)
  end, { force = true })
  return vim.iter(vim.split(query, '\n\n')):map(function(paragraph)
    return paragraph:find('@') and ('(%s\n(#mlir-whole?))'):format(paragraph) or paragraph
  end):join('\n\n')
end

--- From the moment that the buffer is large, each parse covers the windows only, and is done at once.
---@param buffer integer
---@param on_growth fun(buffer: integer) is called if it was small at first
function M.watch(buffer, on_growth)
  local parser = assert(vim.treesitter.get_parser(buffer, 'mlir'))
  local parse = vim.treesitter.languagetree.parse
  local is_narrowed, covered = stretch.is_large(buffer), nil

  local function narrow()
    local state = { tick = api.nvim_buf_get_changedtick(buffer), views = views(buffer) }
    if vim.deep_equal(state, covered) then
      return
    end
    if not (covered and vim.deep_equal(state.views, covered.views)) then
      -- Compared with the old trees, all rows between the two places would count as changed.
      parser:invalidate(true)
    end
    covered = state
    -- A region with no ranges is the whole buffer, which may have shrunk again.
    local regions = { {} }
    if stretch.is_large(buffer) then
      for index, shown in ipairs(state.views) do
        regions[index] = stretch.ranges(buffer, shown.top, shown.bottom, shown.hidden)
      end
    end
    parser:set_included_regions(regions)
  end

  function parser.parse(_, range, on_parse)
    if not is_narrowed and stretch.is_large(buffer) then
      is_narrowed = true
      vim.schedule_wrap(on_growth)(buffer)
    end
    if not is_narrowed then
      return parse(parser, range, on_parse)
    end
    narrow()
    local trees = parse(parser, true)
    if on_parse then
      on_parse(nil, trees)
    end
    return trees
  end
end

return M
