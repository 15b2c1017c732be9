-- Neovim's default colour scheme has few colours: it gives symbols and regexes that of types, and
-- FileCheck's variables none. In a scheme that does so, they borrow other colours.

---@type { capture: string, looks_like: string, borrows: string }[]
local clashes = {
  { capture = 'string.special.symbol', looks_like = '@type.builtin.mlir', borrows = '@string' },
  { capture = 'string.regexp', looks_like = '@type.builtin.mlir', borrows = '@string' },
  { capture = 'variable.member', looks_like = 'Normal', borrows = 'DiagnosticWarn' },
  { capture = 'constant.macro', looks_like = 'Normal', borrows = 'DiagnosticError' },
}

---@param group string
---@return integer?
local function colour(group)
  return vim.api.nvim_get_hl(0, { name = group, link = false }).fg or vim.api.nvim_get_hl(0, { name = 'Normal' }).fg
end

local function tell_apart()
  for _, clash in ipairs(clashes) do
    local group = '@' .. clash.capture .. '.mlir'
    if colour(group) == colour(clash.looks_like) then
      vim.api.nvim_set_hl(0, group, { link = clash.borrows })
    end
  end
end

tell_apart()
vim.api.nvim_create_autocmd('ColorScheme', {
  group = vim.api.nvim_create_augroup('mlir_syntax.colours', {}),
  callback = tell_apart,
})
