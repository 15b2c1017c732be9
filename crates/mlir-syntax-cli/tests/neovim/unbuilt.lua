local t = ...

local told
vim.notify = function(message)
  told = message
end
t.open('a.mlir', 'acme.kernel @f() {\n}')
t.eventually('a message', function()
  return told
end)
t.equal(told, 'mlir-syntax: no colours: ' .. vim.fn.readfile('why')[1])
t.press('ggoacme.typed<Esc>')
t.equal(vim.fn.getline(2), '  acme.typed')
