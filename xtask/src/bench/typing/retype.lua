-- Types each function of functions.json into an empty buffer, and writes the texts to typed.json.

--- Enter goes on with a comment, and CTRL-U takes out the `//` that it puts there.
---@param lines string[]
---@return string
local function keys_for(lines)
  local keys = { 'i', lines[1] }
  for at = 2, #lines do
    table.insert(keys, vim.startswith(lines[at - 1], '//') and '\r\21' or '\r')
    table.insert(keys, lines[at])
  end
  return table.concat(keys) .. '\27'
end

local typed = {}
for index, lines in ipairs(vim.json.decode(vim.fn.readblob('functions.json'))) do
  vim.cmd(('silent edit! %d.mlir'):format(index))
  vim.api.nvim_feedkeys(keys_for(lines), 'tx', true)
  typed[index] = table.concat(vim.fn.getline(1, '$'), '\n')
end
vim.fn.writefile({ vim.json.encode(typed) }, 'typed.json')
vim.cmd('quitall!')
