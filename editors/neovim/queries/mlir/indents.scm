; For nvim-treesitter's `indentexpr`. The plugin's own is lua/mlir_syntax/indent.lua.

([
  (region)
  (dictionary_attribute)
  (array_attribute)
  (element_list)
  (argument_list)
  (operand_list)
  (type_list)
  (paren_group)
  (square_group)
  (brace_group)
  (file_metadata)
  (metadata_section)
  (resource_group)
] @indent.begin
  (#set! indent.immediate 1))

(ERROR
  "{") @indent.begin

[
  "}" ")" "]" "#-}"
] @indent.branch @indent.end

(block_label) @indent.branch
