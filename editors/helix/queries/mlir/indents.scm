[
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
] @indent

; A region that is not closed yet ends at its last token, before the line being opened.
(region) @extend

(region
  "}" @extend.prevent-once
  (#eq? @extend.prevent-once "}"))

(ERROR
  "{" .) @indent @extend

[
  "}" ")" "]" "#-}"
  (block_label)
] @outdent
