-- Builds the parser from the sources of a checkout, as a plugin manager leaves it.

local M = {}

local MILLISECONDS = 300000

---@return string[]? command
local function compiler()
  local named = vim.split(vim.env.CC or '', '%s+', { trimempty = true })
  if #named > 0 then
    return vim.fn.executable(named[1]) == 1 and named or nil
  end
  local found = vim.iter({ 'cc', 'gcc', 'clang' }):find(function(name)
    return vim.fn.executable(name) == 1
  end)
  return found and { found }
end

--- A name that changes whenever a source does, the scanner's headers too.
---@param sources string
---@return string
local function stamp(sources)
  local files = {}
  for name, kind in vim.fs.dir(sources, { depth = 2 }) do
    local file = kind ~= 'directory' and name:find('%.[ch]$') and vim.uv.fs_stat(sources .. '/' .. name)
    if file then
      table.insert(files, ('%s %d %d.%d'):format(name, file.size, file.mtime.sec, file.mtime.nsec))
    end
  end
  table.sort(files)
  return vim.fn.sha256(table.concat(files, '\n')):sub(1, 16)
end

---@param sources string
---@param library string
local function compile(sources, library)
  local command = compiler()
  if not command then
    error(('found no C compiler `%s`; install gcc or clang, or name one in CC'):format(vim.env.CC or 'cc'), 0)
  end
  local name = command[1]
  vim.api.nvim_echo({ { 'mlir-syntax: building the parser...' } }, false, {})
  vim.list_extend(command, { '-O2', '-std=c11', '-shared', '-I.', 'parser.c', 'scanner.c', '-o', library })
  vim.list_extend(command, vim.fn.has('win32') == 1 and {} or { '-fPIC' })
  vim.list_extend(command, vim.split(vim.env.CFLAGS or '', '%s+', { trimempty = true }))
  local ran = vim.system(command, { cwd = sources, text = true }):wait(MILLISECONDS)
  vim.api.nvim_echo({ { '' } }, false, {})
  if not ran or ran.code ~= 0 or ran.signal ~= 0 then
    local messages = ran and ran.stderr or ''
    local cause = messages:match('[^\n]*error[^\n]*') or messages:match('[^\n]+') or 'it gave no reason'
    error(('the C compiler `%s` could not build the parser: %s'):format(name, cause), 0)
  end
end

--- The parser of these sources, which is built if it is missing or stale. An error says why it cannot be.
---
--- It is kept in Neovim's data folder, since the checkout may be read-only.
---@param sources string
---@return string path
function M.parser(sources)
  local folder = ('%s/mlir-syntax/%s'):format(vim.fn.stdpath('data'), vim.fn.sha256(sources):sub(1, 16))
  local name = ('mlir-%s.%s'):format(stamp(sources), vim.fn.has('win32') == 1 and 'dll' or 'so')
  local path = folder .. '/' .. name
  if not vim.uv.fs_stat(path) then
    -- Another Neovim may be building it too, and must never load half a file.
    local unfinished = ('%s.%d.tmp'):format(path, vim.uv.os_getpid())
    vim.fn.mkdir(folder, 'p')
    compile(sources, unfinished)
    assert(vim.uv.fs_rename(unfinished, path))
    for other in vim.fs.dir(folder) do
      if not vim.startswith(other, name) then
        vim.uv.fs_unlink(folder .. '/' .. other)
      end
    end
  end
  return path
end

return M
