-- Makes Neovim use this grammar and its queries, whatever else is installed under the name `mlir`.

local M = {}

M.root = vim.fn.fnamemodify(debug.getinfo(1, 'S').source:sub(2), ':p:h:h:h')

--- For each language that was looked for: `true` if it is ready, or else why not.
---@type table<string, true|string>
M.status = {}

---@param path string
---@return string
local function read(path)
  return table.concat(vim.fn.readfile(path), '\n') .. '\n'
end

--- For each language whose parser is the plugin's own: its path.
---@type table<string, string>
M.parsers = {}

--- The parser that `mlir-syntax setup` has put beside the plugin.
---@param language string
---@return string?
local function installed_parser(language)
  local path = ('%s/parser/%s.%s'):format(M.root, language, vim.fn.has('win32') == 1 and 'dll' or 'so')
  return vim.uv.fs_stat(path) and path
end

--- The `mlir-syntax` that the language server is started with, if it can be run.
---@return string?
function M.binary()
  local command = vim.lsp.config.mlir_syntax.cmd
  command = type(command) == 'table' and command[2] == 'lsp' and command[1] or 'mlir-syntax'
  return vim.fn.executable(command) == 1 and command or nil
end

--- Another plugin's queries for the name may come first on 'runtimepath', so ours are set
--- outright. That hides the user's `; extends` files too, which are therefore appended.
---@param language string
local function set_queries(language)
  local folder = ('queries/%s/'):format(language)
  for file in vim.fs.dir(M.root .. '/' .. folder) do
    local text = read(M.root .. '/' .. folder .. file)
    local name = file:gsub('%.scm$', '')
    if name == 'textobjects' then
      text = require('mlir_syntax.objects').refine(text)
    end
    -- Neovim lists the one file that it would start from, and then those that extend it.
    local paths = vim.iter(vim.treesitter.query.get_files(language, name)):filter(function(path)
      return vim.endswith(vim.fs.normalize(path), folder .. file)
    end)
    for path in paths:skip(1) do
      text = text .. read(path)
    end
    vim.treesitter.query.set(language, name, text)
  end
end

--- The first parser loaded under a name stays, so this must run before any buffer asks for one.
---@param language string
---@param own_node string a node kind that no other grammar of this name has
---@return true|string
local function load(language, own_node)
  local ok, loaded, why = pcall(vim.treesitter.language.add, language, { path = M.parsers[language] })
  if not (ok and loaded) then
    return tostring(ok and why or loaded)
  end
  if vim.treesitter.language.inspect(language).symbols[own_node] == nil then
    return ('another grammar was loaded as `%s` first'):format(language)
  end
  set_queries(language)
  return true
end

---@param sources? string the folder of the parser's C files, if the plugin is to build it
function M.register(sources)
  if M.status.mlir then
    return
  end
  -- The queries of other languages would not load without these.
  require('mlir_syntax.embedded').register()
  if vim.fn.has('nvim-0.11') == 0 then
    M.status.mlir = 'Neovim 0.11 or later is needed'
    return
  end
  local detect = require('mlir_syntax.detect')
  local extensions = {}
  for _, extension in ipairs(detect.EXTENSIONS) do
    extensions[extension] = 'mlir'
  end
  vim.filetype.add({
    extension = extensions,
    -- Where these find nothing, Neovim's own rules go on. Other plugins use the key `.*`.
    pattern = {
      ['.*%.fir'] = detect.flang,
      ['.*%.txt'] = detect.by_content,
      ['.-'] = { detect.by_content, { priority = -math.huge } },
    },
  })
  vim.api.nvim_create_autocmd('LspAttach', {
    group = vim.api.nvim_create_augroup('mlir_syntax', {}),
    callback = require('mlir_syntax.client').on_attach,
  })
  M.parsers = { mlir = installed_parser('mlir'), linalg_tc = installed_parser('linalg_tc') }
  if sources then
    local is_built, result = pcall(require('mlir_syntax.build').parser, sources)
    M.parsers.mlir, M.status.mlir = is_built and result or nil, not is_built and result or nil
  end
  M.status.mlir = M.status.mlir or load('mlir', 'custom_body')
  if M.parsers.linalg_tc then
    vim.filetype.add({ extension = { tc = 'linalg_tc' } })
    M.status.linalg_tc = load('linalg_tc', 'tensor_access')
  end
end

--- Sets the current buffer up.
---@param language string
---@return boolean is_parsed
function M.attach(language)
  M.register()
  vim.bo.commentstring = '// %s'
  vim.bo.shiftwidth, vim.bo.softtabstop, vim.bo.expandtab = 2, 2, true
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. '\nsetlocal commentstring< shiftwidth< softtabstop< expandtab<'
  if M.status[language] ~= true then
    vim.schedule_wrap(vim.notify_once)('mlir-syntax: no colours: ' .. M.status[language], vim.log.levels.WARN)
    return false
  end
  if language == 'mlir' then
    local buffer, folds = vim.api.nvim_get_current_buf(), require('mlir_syntax.folds')
    require('mlir_syntax.large').watch(buffer, folds.start_again)
    folds.start()
    vim.b.undo_ftplugin = vim.b.undo_ftplugin
      .. ("\ncall v:lua.require'mlir_syntax.folds'.stop(%d)"):format(buffer)
      .. '\nsetlocal foldexpr< foldmethod< foldlevel<'
  end
  vim.treesitter.start(0, language)
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. '\ncall v:lua.vim.treesitter.stop()'
  return true
end

return M
