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
