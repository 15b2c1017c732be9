; As far as queries can follow `mlir-syntax fmt`. A region is indented from its operation, and not
; from the line of its `{`, so it needs no capture of its own.
[
  (operation)
  (attribute_alias_definition)
  (type_alias_definition)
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

; A list that starts on the line of its bracket goes on under its first item.
([
  (argument_list . "(" @_open . _ @anchor)
  (operand_list . "(" @_open . _ @anchor)
  (type_list . "(" @_open . _ @anchor)
  (paren_group . "(" @_open . _ @anchor)
  (array_attribute . "[" @_open . _ @anchor)
  (element_list . "[" @_open . _ @anchor)
  (dictionary_attribute . "{" @_open . _ @anchor)
] @align
  (#same-line? @_open @anchor)
  (#not-one-line? @align)
  (#not-kind-eq? @anchor "comment"))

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

; These head a region, and stand under their operation.
(custom_body
  (identifier) @outdent
  (#any-of? @outdent "case" "default"))
