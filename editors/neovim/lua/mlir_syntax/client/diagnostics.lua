-- Neovim copies every line of a buffer for each list of diagnostics. So in a long buffer they wait until it is
-- saved, and are set only if they have changed.

local api = vim.api

local M = {}

---@param err lsp.ResponseError?
---@param params lsp.PublishDiagnosticsParams
---@param context lsp.HandlerContext
function M.on_publish(err, params, context)
  -- `uri_to_bufnr` would make a buffer for a file that was closed.
  if vim.fn.bufexists(vim.uri_to_fname(params.uri)) == 0 then
    return
  end
  local buffer = vim.uri_to_bufnr(params.uri)
  local function show()
    local namespace = vim.lsp.diagnostic.get_namespace(context.client_id, false)
    local shown = vim.tbl_map(function(diagnostic)
      return diagnostic.user_data.lsp
    end, vim.diagnostic.get(buffer, { namespace = namespace }))
    if not vim.deep_equal(shown, params.diagnostics) then
      vim.lsp.handlers['textDocument/publishDiagnostics'](err, params, context)
    end
  end
  local group = api.nvim_create_augroup('mlir_syntax.diagnostics', { clear = false })
  local pattern = ('<buffer=%d>'):format(buffer)
  api.nvim_clear_autocmds({ group = group, pattern = pattern })
  if vim.bo[buffer].modified then
    api.nvim_create_autocmd('BufWritePost', { group = group, pattern = pattern, once = true, callback = show })
  else
    show()
  end
end

return M
