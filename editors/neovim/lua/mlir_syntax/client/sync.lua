-- Tells the server the text of a long buffer without copying it. The server reads the file itself, and then gets
-- the lines that change.

local api = vim.api

local M = {}

local BYTE_ORDER_MARK = 3

-- A column beyond the end of a line stands for that end.
local LINE_END = 2 ^ 31 - 1

---@param buffer integer
---@param first integer
---@param last integer
---@return string
local function text_of(buffer, first, last)
  local lines = api.nvim_buf_get_lines(buffer, first, last, false)
  table.insert(lines, '')
  return table.concat(lines, '\n')
end

--- Whether the file has the buffer's text. One that Neovim has unpacked or converted does not, nor a log that has
--- grown since it was read.
---@param buffer integer
---@return boolean
local function is_on_disk(buffer)
  local options, file = vim.bo[buffer], vim.uv.fs_stat(api.nvim_buf_get_name(buffer))
  local lines = api.nvim_buf_line_count(buffer)
  local size = api.nvim_buf_get_offset(buffer, lines) + (options.fileformat == 'dos' and lines or 0)
  return not options.modified and file ~= nil and math.abs(file.size - size) <= BYTE_ORDER_MARK
end

---@param client vim.lsp.Client
---@param buffer integer
function M.start(client, buffer)
  local uri ---@type string?

  ---@param from lsp.Position
  ---@param to lsp.Position
  ---@param text string
  local function replace(from, to, text)
    client:notify('textDocument/didChange', {
      textDocument = { uri = vim.uri_from_bufnr(buffer), version = api.nvim_buf_get_changedtick(buffer) },
      contentChanges = { { range = { start = from, ['end'] = to }, text = text } },
    })
  end

  local function open()
    uri = vim.uri_from_bufnr(buffer)
    local from_disk = vim.tbl_get(client.server_capabilities, 'experimental', 'openFromDisk') and is_on_disk(buffer)
    local document = { uri = uri, languageId = 'mlir', version = api.nvim_buf_get_changedtick(buffer) }
    document.fromDisk, document.text = from_disk, from_disk and '' or text_of(buffer, 0, -1)
    client:notify('textDocument/didOpen', { textDocument = document })
    if from_disk and not vim.bo[buffer].endofline then
      local last = { line = api.nvim_buf_line_count(buffer) - 1, character = LINE_END }
      replace(last, last, '\n')
    end
  end

  local function close()
    if uri and not client:is_stopped() then
      client:notify('textDocument/didClose', { textDocument = { uri = uri } })
    end
    uri = nil
  end

  open()
  api.nvim_buf_attach(buffer, false, {
    on_lines = function(_, _, _, first, old_end, new_end)
      if not (uri and vim.lsp.buf_is_attached(buffer, client.id)) then
        close()
        return true
      end
      replace({ line = first, character = 0 }, { line = old_end, character = 0 }, text_of(buffer, first, new_end))
    end,
    on_reload = function()
      close()
      open()
    end,
    on_detach = close,
  })
end

return M
