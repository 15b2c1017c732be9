; For nvim-treesitter-context: the first lines of the operations and blocks around the cursor.

(operation
  body: (custom_body
    (region))) @context

(operation
  regions: (region_list)) @context

(block
  label: (block_label)) @context

[
  (file_metadata)
  (metadata_section)
  (resource_group)
] @context
