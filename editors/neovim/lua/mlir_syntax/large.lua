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

--- Neovim has no public way to narrow a buffer's parser, so this tries the private one on a sample. Without it,
--- Neovim parses a large buffer whole, between keys, and the colours come late.
---@return boolean
function M.can_narrow()
  local ok, is_narrowed = pcall(function()
    local parser = vim.treesitter.get_string_parser('x.a\nx.b\n', 'mlir', { injections = { mlir = '' } })
    parser:set_included_regions({ { { 1, 0, 4, 2, 0, 8 } } })
    return parser:parse(true)[1]:root():start() == 1
  end)
  return ok and is_narrowed
end

--- From the moment that the buffer is large, each parse covers the windows only, and is done at once.
---@param buffer integer
---@param on_growth fun(buffer: integer) is called if it was small at first
function M.watch(buffer, on_growth)
  if not M.can_narrow() then
    return
  end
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

  -- No event comes before a parse. If Neovim stops calling this, it parses the buffer whole.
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
