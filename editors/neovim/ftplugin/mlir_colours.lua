-- Neovim's default colour scheme gives symbols and regexes the colour of types. In a scheme that
-- does, they take the colour of strings.

---@param capture string
---@return integer?
local function colour(capture)
  return vim.api.nvim_get_hl(0, { name = '@' .. capture .. '.mlir', link = false }).fg
end

local function tell_apart()
  for _, capture in ipairs({ 'string.special.symbol', 'string.regexp' }) do
    if colour(capture) == colour('type.builtin') then
      vim.api.nvim_set_hl(0, '@' .. capture .. '.mlir', { link = '@string' })
    end
  end
end

tell_apart()
vim.api.nvim_create_autocmd('ColorScheme', { group = vim.api.nvim_create_augroup('mlir_syntax.colours', {}), callback = tell_apart })
