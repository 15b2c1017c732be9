-- Generated from crates/mlir-syntax/src/words.rs by `cargo xtask generate`.

return {
  BRANCHES = vim.split('case default do else', ' '),
  CLAUSES = vim.split('as at attributes by case default do else from in into step to with', ' '),
  CORE_OPERATIONS = vim.split('call module return', ' '),
  UNPREFIXED_OPERATIONS = vim.split('yield', ' '),
}
