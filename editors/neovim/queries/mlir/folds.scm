; Neovim makes no fold of a node that takes one line.
[
  (region)
  (dictionary_attribute)
  (array_attribute)
  (brace_group)
  (square_group)
  (dense_elements_attribute)
  (sparse_elements_attribute)
  (dense_array_attribute)
  (file_metadata)
  (metadata_section)
  (resource_group)
] @fold

; The first block of a region is that region's fold, unless it has a label.
(block
  label: (_)) @fold

(directive_comment
  name: (check_directive))+ @fold
