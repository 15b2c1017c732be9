-- :checkhealth mlir_syntax

local plugin = require('mlir_syntax')

local M = {}

local RUN_SETUP = 'Update the plugin, or run `mlir-syntax setup neovim` again. Then restart Neovim.'

---@param language string
local function check_language(language)
  vim.health.start(language)
  if plugin.status[language] ~= true then
    vim.health.error('The parser is not in use: ' .. tostring(plugin.status[language]), {
      RUN_SETUP,
      'If your configuration loads another parser of this name at start-up, remove that.',
    })
    return
  end
  vim.health.ok('parser: ' .. (plugin.parsers[language] or "found on 'runtimepath'"))
  for file in vim.fs.dir(('%s/queries/%s'):format(plugin.root, language)) do
    local name = file:gsub('%.scm$', '')
    local ok, why = pcall(vim.treesitter.query.get, language, name)
    if ok then
      vim.health.ok('query: ' .. name)
    else
      vim.health.error(('The query `%s` does not load: %s'):format(name, why), {
        ('Look for a queries/%s/%s of your own that extends another grammar.'):format(language, file),
        RUN_SETUP,
      })
    end
  end
end

local function check_server()
  vim.health.start('language server')
  local command = vim.lsp.config.mlir_syntax.cmd[1]
  if not vim.lsp.is_enabled then
    vim.health.info('Neovim 0.11.2 or later can tell whether it is enabled.')
  elseif not vim.lsp.is_enabled('mlir_syntax') then
    vim.health.info("Not enabled. To use it, put `mlir-syntax` on PATH and call vim.lsp.enable('mlir_syntax').")
    return
  end
  if vim.fn.executable(command) == 1 then
    vim.health.ok('command: ' .. command)
  else
    vim.health.error(('`%s` cannot be run.'):format(command), RUN_SETUP)
  end
end

function M.check()
  plugin.register()
  for language in vim.spairs(plugin.status) do
    check_language(language)
  end
  if plugin.status.mlir == true and not require('mlir_syntax.large').can_narrow() then
    vim.health.warn('This Neovim cannot parse a part of a buffer, so a large file gets its colours late.')
  end
  if vim.lsp.config then
    check_server()
  end
end

return M
