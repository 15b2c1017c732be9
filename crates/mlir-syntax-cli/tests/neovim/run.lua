-- Runs one script of this folder with a few helpers, and exits with its verdict.

local helpers = {}

function helpers.open(name, text)
  vim.bo.modified = false
  vim.fn.writefile(vim.split(text, '\n'), name)
  vim.cmd('silent edit! ' .. name)
end

function helpers.text()
  return table.concat(vim.fn.getline(1, '$'), '\n')
end

function helpers.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), 'tx', false)
end

function helpers.equal(found, expected)
  if not vim.deep_equal(found, expected) then
    error(('found:\n%s\nexpected:\n%s'):format(vim.inspect(found), vim.inspect(expected)), 2)
  end
end

-- The row and the column, from 0, of the first place where some text stands.
function helpers.find(text)
  for row, line in ipairs(vim.fn.getline(1, '$')) do
    local column = line:find(text, 1, true)
    if column then
      return row - 1, column - 1
    end
  end
  error('no ' .. text)
end

-- A file of the checkout.
function helpers.read(path)
  return table.concat(vim.fn.readfile(vim.env.SCRIPTS .. '/../../../../' .. path), '\n')
end

function helpers.eventually(what, holds)
  assert(vim.wait(120000, holds, 20), 'never: ' .. what)
end

function helpers.health()
  vim.cmd('silent checkhealth mlir_syntax')
  return helpers.text()
end

return function(name)
  local ok, why = pcall(assert(loadfile(('%s/%s.lua'):format(vim.env.SCRIPTS, name))), helpers)
  io.write(ok and 'passed' or why)
  vim.cmd(ok and 'quitall!' or 'cquit')
end
