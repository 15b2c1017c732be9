-- Folds. A small buffer has those of its tree and its dumps. For a 'foldexpr', Neovim visits every line and waits
-- for that, so a large buffer gets manual folds for its dumps and braces, made between keys.

local api = vim.api
local stretch = require('mlir_syntax.stretch')

local M = {}

-- The rows that are read in one go, which takes a few milliseconds.
local SLICE_ROWS = 1000

-- A 'foldlevel' at which no fold is closed.
local UNFOLDED = 99

-- Marks keep the places of a scan right while the user edits.
local marks = api.nvim_create_namespace('mlir_syntax.folds')

---@class mlir_syntax.Scan
---@field buffer integer
---@field row integer the next row to read
---@field open integer[] the first row of each fold that has not ended, outermost first
---@field in_dump boolean whether the outermost is a dump

--- The scan that is under way in each buffer.
---@type table<integer, mlir_syntax.Scan>
local scans = {}

--- Reads a slice. Folds end innermost first, which is also the order in which they can be made.
---@param scan mlir_syntax.Scan
---@return [integer, integer][] folds the first and last rows of those that end in it
local function read_slice(scan)
  local folds = {}
  local function close(last)
    local first = table.remove(scan.open)
    if last > first then
      table.insert(folds, { first, last })
    end
  end
  local function close_all(last)
    while #scan.open > 0 do
      close(last)
    end
  end
  for _, line in ipairs(api.nvim_buf_get_lines(scan.buffer, scan.row, scan.row + SLICE_ROWS, false)) do
    local column = line:find('[^ \t]') or 1
    local first = line:sub(column, column)
    local opens = first ~= '/' and line:sub(-1) == '{'
    if first == '/' and stretch.is_dump_header(line) then
      close_all(scan.row - 1)
      opens, scan.in_dump = true, true
    elseif first == '}' and #scan.open > (scan.in_dump and 1 or 0) then
      -- A line such as `} else {` goes to the second of its folds.
      close(opens and scan.row - 1 or scan.row)
    end
    if opens then
      table.insert(scan.open, scan.row)
    end
    scan.row = scan.row + 1
  end
  if scan.row >= api.nvim_buf_line_count(scan.buffer) then
    close_all(scan.row - 1)
  end
  return folds
end

---@param folds [integer, integer][]
local function make_in_current_window(folds)
  for _, fold in ipairs(folds) do
    vim.cmd(('%d,%dfold | %dfoldopen'):format(fold[1] + 1, fold[2] + 1, fold[1] + 1))
  end
end

--- Runs `resume` when Neovim is idle and a window shows the buffer, unless the scan is stale by then.
---@param scan mlir_syntax.Scan
---@param resume fun(scan: mlir_syntax.Scan, windows: integer[])
local function pause(scan, resume)
  local buffer = scan.buffer
  local function mark(row)
    return api.nvim_buf_set_extmark(buffer, marks, row, 0, {})
  end
  local function row_of(id)
    return api.nvim_buf_get_extmark_by_id(buffer, marks, id, {})[1]
  end
  api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
  local next_mark, open_marks = mark(scan.row), vim.tbl_map(mark, scan.open)
  local function wake()
    if scans[buffer] ~= scan or not api.nvim_buf_is_loaded(buffer) then
      return
    end
    local windows = vim.fn.win_findbuf(buffer)
    if #windows == 0 then
      local pattern = ('<buffer=%d>'):format(buffer)
      api.nvim_create_autocmd('BufWinEnter', { pattern = pattern, once = true, callback = vim.schedule_wrap(wake) })
      return
    end
    scan.row, scan.open = row_of(next_mark), vim.tbl_map(row_of, open_marks)
    resume(scan, windows)
  end
  vim.defer_fn(wake, 1)
end

---@param scan mlir_syntax.Scan
---@param windows integer[]
local function step(scan, windows)
  local folds = read_slice(scan)
  local is_done = scan.row >= api.nvim_buf_line_count(scan.buffer)
  for _, window in ipairs(windows) do
    local options = vim.wo[window][0]
    if options.foldmethod == 'manual' then
      api.nvim_win_call(window, function()
        make_in_current_window(folds)
      end)
      -- Setting the level closes the folds that it is meant to.
      if is_done and options.foldlevel < UNFOLDED then
        options.foldlevel = options.foldlevel
      end
    end
  end
  if is_done then
    M.stop(scan.buffer)
  else
    pause(scan, step)
  end
end

---@type { buffer: integer, tick: integer, line: number }?
local first_header

---@return number line `math.huge` if the current buffer has no dump
local function first_dump()
  local buffer, tick = api.nvim_get_current_buf(), vim.b.changedtick
  if not (first_header and first_header.buffer == buffer and first_header.tick == tick) then
    first_header = { buffer = buffer, tick = tick, line = math.huge }
    for line, text in ipairs(api.nvim_buf_get_lines(buffer, 0, -1, false)) do
      if stretch.is_dump_header(text) then
        first_header.line = line
        break
      end
    end
  end
  return first_header.line
end

--- The 'foldexpr' of a small buffer. A dump is no node, so its fold is put around those of the tree.
---@param line integer
---@return string
function M.level(line)
  local level = vim.treesitter.foldexpr(line)
  if line < first_dump() then
    return level
  elseif stretch.is_dump_header(vim.fn.getline(line)) then
    return '>1'
  end
  local start, depth = tostring(level):match('^(>?)(%d+)$')
  return depth and start .. depth + 1 or level
end

--- Sets the folds of the current window up.
function M.start()
  local buffer, options = api.nvim_get_current_buf(), vim.wo[0][0]
  if vim.wo.diff then
    return
  end
  -- Unless the user has chosen a level, a file opens unfolded.
  if vim.o.foldlevelstart < 0 and options.foldlevel == 0 then
    options.foldlevel = UNFOLDED
  end
  if not stretch.is_large(buffer) then
    options.foldexpr, options.foldmethod = "v:lua.require'mlir_syntax.folds'.level(v:lnum)", 'expr'
    return
  end
  options.foldmethod = 'manual'
  vim.cmd('normal! zE')
  scans[buffer] = { buffer = buffer, row = 0, open = {}, in_dump = false }
  pause(scans[buffer], step)
end

--- For a buffer that has grown large.
---@param buffer integer
function M.start_again(buffer)
  for _, window in ipairs(vim.fn.win_findbuf(buffer)) do
    api.nvim_win_call(window, M.start)
  end
end

---@param buffer integer
function M.stop(buffer)
  scans[buffer] = nil
  api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
end

return M
