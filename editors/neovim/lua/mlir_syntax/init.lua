-- Makes Neovim use this grammar and its queries, whatever else is installed under the name `mlir`.

local M = {}

-- Neovim computes the folds of a whole buffer at once, and waits for that.
local MAX_FOLDED_BYTES = 4 * 1024 * 1024

M.root = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h')

--- For each language that was looked for: `true` if it is ready, or else why not.
---@type table<string, true|string>
M.status = {}

---@param path string
---@return string
local function read(path)
  return table.concat(vim.fn.readfile(path), '\n') .. '\n'
end

---@param language string
---@return string?
function M.own_parser(language)
  local path = ('%s/parser/%s.%s'):format(M.root, language, vim.fn.has('win32') == 1 and 'dll' or 'so')
  return vim.uv.fs_stat(path) and path
end

--- Another plugin's queries for the name may come first on 'runtimepath', so ours are set
--- outright. That hides the user's `; extends` files too, which are therefore appended.
---@param language string
local function set_queries(language)
  local folder = ('queries/%s/'):format(language)
  for file in vim.fs.dir(M.root .. '/' .. folder) do
    local text = read(M.root .. '/' .. folder .. file)
    for _, path in ipairs(vim.api.nvim_get_runtime_file(folder .. file, true)) do
      local addition = read(path):match('^;+%s*extends%s(.*)')
      text = text .. (addition or '')
    end
    vim.treesitter.query.set(language, (file:gsub('%.scm$', '')), text)
  end
end

--- The first parser loaded under a name stays, so this must run before any buffer asks for one.
---@param language string
---@param own_node string a node kind that no other grammar of this name has
---@return true|string
local function load(language, own_node)
  local ok, loaded, why = pcall(vim.treesitter.language.add, language, { path = M.own_parser(language) })
  if not (ok and loaded) then
    return tostring(ok and why or loaded)
  end
  if vim.treesitter.language.inspect(language).symbols[own_node] == nil then
    return ('another grammar was loaded as `%s` first'):format(language)
  end
  set_queries(language)
  return true
end

function M.register()
  if M.status.mlir then
    return
  elseif vim.fn.has('nvim-0.11') == 0 then
    M.status.mlir = 'Neovim 0.11 or later is needed'
    return
  end
  vim.filetype.add({ extension = { mlir = 'mlir', ttir = 'mlir', ttgir = 'mlir', cir = 'mlir' } })
  M.status.mlir = load('mlir', 'custom_body')
  if M.own_parser('linalg_tc') then
    vim.filetype.add({ extension = { tc = 'linalg_tc' } })
    M.status.linalg_tc = load('linalg_tc', 'tensor_access')
  end
end

--- Sets the current buffer up.
---@param language string
function M.attach(language)
  M.register()
  vim.bo.commentstring = '// %s'
  vim.bo.shiftwidth, vim.bo.softtabstop, vim.bo.expandtab = 2, 2, true
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. '\nsetlocal commentstring< shiftwidth< softtabstop< expandtab<'
  if M.status[language] ~= true then
    vim.notify_once('mlir-syntax: no colours; see :checkhealth mlir_syntax', vim.log.levels.WARN)
    return
  end
  vim.treesitter.start(0, language)
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. '\ncall v:lua.vim.treesitter.stop()'
  local size = vim.api.nvim_buf_get_offset(0, vim.api.nvim_buf_line_count(0))
  if language == 'mlir' and size <= MAX_FOLDED_BYTES and not vim.wo.diff then
    local window = vim.wo[0][0]
    window.foldexpr, window.foldmethod = 'v:lua.vim.treesitter.foldexpr()', 'expr'
    -- Unless the user has chosen a level, a file opens unfolded.
    if vim.o.foldlevelstart < 0 and window.foldlevel == 0 then
      window.foldlevel = 99
    end
    vim.b.undo_ftplugin = vim.b.undo_ftplugin .. '\nsetlocal foldexpr< foldmethod< foldlevel<'
  end
end

return M
