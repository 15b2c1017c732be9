-- Connects buffers to the language server.
--
-- Neovim's client copies every line of a buffer when it attaches, at each edit, and for each answer with semantic
-- tokens. So long buffers get a client of their own, for which Neovim does none of that.

local api = vim.api

local M = {}

local NAME = 'mlir_syntax'

local MOST_LINES, MOST_BYTES = 20000, 4 * 1024 * 1024

---@class mlir_syntax.Config: vim.lsp.ClientConfig
---@field is_for_long_buffers? boolean

---@param client vim.lsp.Client
local function take_over(client)
  local capabilities = assert(client.server_capabilities)
  capabilities.textDocumentSync = { openClose = false, change = vim.lsp.protocol.TextDocumentSyncKind.None }
  capabilities.semanticTokensProvider, capabilities.codeLensProvider = nil, nil
end

--- The `root_dir` of the configuration, which is where Neovim lets it see a buffer before a client starts.
---@param buffer integer
---@param start fun(root: string?)
function M.route(buffer, start)
  local lines = api.nvim_buf_line_count(buffer)
  if lines <= MOST_LINES and api.nvim_buf_get_offset(buffer, lines) <= MOST_BYTES then
    return start()
  end
  local config = vim.deepcopy(vim.lsp.config[NAME]) --[[@as mlir_syntax.Config]]
  config.is_for_long_buffers, config.root_dir = true, vim.fs.root(buffer, vim.lsp.config[NAME].root_markers)
  config.on_init = vim.iter({ take_over, config.on_init }):flatten():totable()
  config.handlers = config.handlers or {}
  config.handlers['textDocument/publishDiagnostics'] = require('mlir_syntax.client.diagnostics').on_publish
  vim.lsp.start(config, { bufnr = buffer, reuse_client = M.can_reuse })
end

---@param client vim.lsp.Client
---@param config mlir_syntax.Config
---@return boolean
function M.can_reuse(client, config)
  local own = client.config --[[@as mlir_syntax.Config]]
  local is_alike = own.root_dir == config.root_dir and own.is_for_long_buffers == config.is_for_long_buffers
  return client.name == config.name and is_alike and not client:is_stopped()
end

--- Shows "Run test" on a test's RUN line.
---@param buffer integer
local function show_lenses(buffer)
  if vim.lsp.codelens.enable then
    return vim.lsp.codelens.enable(true, { bufnr = buffer })
  end
  -- Neovim 0.11 asks for lenses only when it is told to.
  local function refresh()
    vim.lsp.codelens.refresh({ bufnr = buffer })
  end
  api.nvim_create_autocmd('BufWritePost', { pattern = ('<buffer=%d>'):format(buffer), callback = refresh })
  refresh()
end

---@param event vim.api.keyset.create_autocmd.callback_args of `LspAttach`
function M.on_attach(event)
  local client = vim.lsp.get_client_by_id(event.data.client_id)
  if not client or client.name ~= NAME then
    return
  elseif (client.config --[[@as mlir_syntax.Config]]).is_for_long_buffers then
    require('mlir_syntax.client.sync').start(client, event.buf)
  elseif client:supports_method('textDocument/codeLens') then
    show_lenses(event.buf)
  end
end

return M
