-- Neovim's client copies every line of a buffer for each answer with semantic tokens, and for each
-- list of diagnostics. In a long buffer that would hold up the keys after each scroll or edit.

local api = vim.api

local M = {}

local MAX_LINES = 20000

---@param buffer integer
---@return boolean
local function is_long(buffer)
  return vim.bo[buffer].filetype == 'mlir' and api.nvim_buf_line_count(buffer) > MAX_LINES
end

---@param event vim.api.keyset.create_autocmd.callback_args of `LspAttach`
function M.limit_tokens(event)
  if not is_long(event.buf) then
    return
  elseif vim.lsp.semantic_tokens.enable then
    vim.lsp.semantic_tokens.enable(false, { bufnr = event.buf })
  else
    -- Neovim 0.11 schedules their start after this event, so the stop must be put off twice.
    vim.schedule(function()
      vim.schedule_wrap(vim.lsp.semantic_tokens.stop)(event.buf, event.data.client_id)
    end)
  end
end

--- In a long buffer, diagnostics wait until it is saved, and are set only if they have changed.
---@param err lsp.ResponseError?
---@param params lsp.PublishDiagnosticsParams
---@param context lsp.HandlerContext
function M.on_diagnostics(err, params, context)
  -- `uri_to_bufnr` would make a buffer for a file that was closed.
  local buffer = vim.fn.bufexists(vim.uri_to_fname(params.uri)) == 1 and vim.uri_to_bufnr(params.uri)
  local publish = vim.lsp.handlers['textDocument/publishDiagnostics']
  if not (buffer and is_long(buffer)) then
    return publish(err, params, context)
  end
  local function show()
    local namespace = vim.lsp.diagnostic.get_namespace(context.client_id, false)
    local shown = vim.tbl_map(function(diagnostic)
      return diagnostic.user_data.lsp
    end, vim.diagnostic.get(buffer, { namespace = namespace }))
    if not vim.deep_equal(shown, params.diagnostics) then
      publish(err, params, context)
    end
  end
  local group = api.nvim_create_augroup('mlir_syntax.diagnostics', { clear = false })
  api.nvim_clear_autocmds({ group = group, buffer = buffer })
  if vim.bo[buffer].modified then
    api.nvim_create_autocmd('BufWritePost', { group = group, buffer = buffer, once = true, callback = show })
  else
    show()
  end
end

return M
