; Helix indents a line once, when it is opened. It works out the level of the new line and that of a line
; above, and adds the difference to the indent which that line really has.

; A region is indented from its operation, and not from the line of its `{`, so it needs no capture of its own.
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

[
  "}" ")" "]" "#-}"
] @outdent

; A list that starts on the line of its bracket goes on under its first item.
([
  (argument_list . "(" @_open . _ @anchor)
  (operand_list . "(" @_open . _ @anchor)
  (type_list . "(" @_open . _ @anchor)
  (paren_group . "(" @_open . _ @anchor)
  (square_group . "[" @_open . _ @anchor)
  (brace_group . "{" @_open . _ @anchor)
  (array_attribute . "[" @_open . _ @anchor)
  (element_list . "[" @_open . _ @anchor)
  (dictionary_attribute . "{" @_open . _ @anchor)
] @align
  (#same-line? @_open @anchor)
  (#not-one-line? @align)
  (#not-kind-eq? @anchor "comment"))

; In a list that starts on the next line, the items stand under the first.
((_ . ["(" "[" "{"] . (_) @anchor) @align
  (#match? @align "^.\\s*\n")
  (#not-kind-eq? @align "region")
  (#not-kind-eq? @align "ERROR"))

; A line that ends in one of these goes on.
(operation
  body: (custom_body
    ["," "=" ":" "->"] .)) @extend

; A region that is not closed yet ends at its last token, before the line being opened.
(region) @extend

(region
  "}" @extend.prevent-once
  (#eq? @extend.prevent-once "}"))

; A `{` at the very end of the file opens no region yet. Its operation already indents what follows.
(ERROR
  "{" .) @indent @extend

((_
  name: (_) @_name
  (ERROR) @outdent)
  (#eq? @outdent "{")
  (#not-same-line? @_name @outdent)
  (#set! "scope" "tail"))

; The lines below were opened before Helix could know what they are, so their indents may be wrong. It
; measures from no line that is aligned otherwise than the new one, so each of them is given an alignment.

; A label stands under its operation.
((operation
  (_
    (region
      (block
        (block_label
          name: (_) @align))))) @anchor
  (#set! "scope" "all"))

; So does a bracket that closes a region or an item of the body. After a comma, another item is to come first.
((operation
  (_
    (_
      _ @_last
      .
      ["}" ")" "]"] @align))) @anchor
  (#match? @anchor "\n")
  (#not-eq? @_last ",")
  (#set! "scope" "all"))

; A line that goes on with an operation stands under the first item of its body, or of its list.
([
  (custom_body . _ @anchor _ @align)
  (custom_body . _ @anchor @align)
  (function_type . _ @anchor _ @align)
  (function_type . _ @anchor @align)
  (dense_elements_attribute . _ @anchor _ @align)
  (dense_elements_attribute . _ @anchor @align)
  (named_attribute . _ @anchor _ @align)
  (named_attribute . _ @anchor @align)
  (operation name: (_) _ @anchor @align)
  (_ . ["(" "[" "{" "<"] . _ @anchor _ @align)
  (_ . ["(" "[" "{" "<"] . _ @anchor @align)
] @_wrapped
  (#match? @_wrapped "\n")
  (#one-line? @align)
  (#not-kind-eq? @align "block")
  (#not-any-of? @align ")" "]" "}")
  (#set! "scope" "all"))

; A comment may stand anywhere, and so may a label in broken code.
([
  (comment) @align @anchor
  (directive_comment) @align @anchor
  (ERROR (block (block_label name: (_) @align @anchor)))
]
  (#set! "scope" "all"))
