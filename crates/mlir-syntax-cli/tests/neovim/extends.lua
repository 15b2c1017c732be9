local t = ...

local captures = vim.treesitter.query.get('mlir', 'highlights').captures
t.equal(vim.tbl_map(function(name)
  return vim.list_contains(captures, name)
end, { 'comment', 'extended', 'replaced' }), { true, true, false })
