if vim.b.did_indent then
  return
end
vim.b.did_indent = 1
vim.bo.indentexpr = "v:lua.require'mlir_syntax.indent'.of(v:lnum)"
-- Only its text tells whether a line goes on with the operation above. So it is placed again at the first keys
-- that may tell, and by the Enter that finishes it.
vim.bo.indentkeys = '0},0),0],0=^,0=#-},0=->,(,=,<:>,*<Return>,!^F,o,O'
vim.b.undo_indent = 'setlocal indentexpr< indentkeys<'
