; Where two patterns capture one node, the later wins.

[
  "(" ")" "[" "]" "{" "}" "<" ">" "{-#" "#-}"
] @punctuation.bracket

[
  "," ":" "::" "..."
  (punctuation)
] @punctuation.delimiter

[
  "=" "->" "+" "-" "*" "floordiv" "ceildiv" "mod" ">=" "<=" "=="
  (operator)
] @operator

; Comments

[
  (comment)
  (directive_comment)
] @comment

[
  (split_marker)
  (dump_header)
  (lit_directive)
  (check_directive)
  (diagnostic_directive)
  (diagnostic_message)
] @comment.documentation

; A compiler's message in a log.

(compiler_message) @comment.message

(message_location) @string.special.path

(message_severity) @keyword.severity

((message_severity) @keyword.severity.error
  (#eq? @keyword.severity.error "error"))

(pretty_location) @string.special.path

; FileCheck's own syntax in a pattern. The code in a pattern is captured below, with real code.

(check_variable) @variable.pattern

(directive_comment
  definition: (check_variable) @variable.parameter.pattern)

(directive_comment
  numeric: (check_variable) @number.pattern)

(check_regex) @string.regexp

; Literals

[
  (integer)
  (float)
  (dimension_list)
  (dynamic_size)
  (elements_payload)
  (result_count)
  (result_number)
  (pattern_number)
] @number

[
  (string)
  (pattern_string)
] @string

(escape_sequence) @string.escape

[
  "dense" "sparse" "dense_resource" "opaque" "array"
  (unit_attribute)
  (boolean)
  (unknown_location)
  (placeholder)
  (pattern_constant)
] @constant.builtin

; Words

[
  "loc" "callsite" "at" "fused" "to" "type"
  (identifier)
  (pattern_keyword)
] @keyword

((identifier) @constant.builtin
  (#eq? @constant.builtin "unit"))

((identifier) @operator
  (#any-of? @operator "ceildiv" "floordiv" "mod")) ; words.rs: AFFINE_OPERATORS

; Attributes

[
  "affine_map" "affine_set" "strided" "distinct" "offset" "strides"
  (attribute_name)
  (attribute_alias)
  (attribute_alias_name)
  (dialect_attribute_name)
  (pattern_attribute)
] @attribute

(named_attribute
  name: (string) @attribute)

(dialect_body
  (attribute_name) @constant.builtin
  (#any-of? @constant.builtin "dense" "dense_resource"))

; Types

[
  "tensor" "memref" "vector" "complex" "tuple"
  (integer_type)
  (float_type)
  (index_type)
  (none_type)
  (token_type)
  (pattern_builtin_type)
] @type.builtin

[
  (type_alias)
  (type_alias_name)
  (dialect_type_name)
  (pattern_type)
] @type

(stripped_type
  name: (identifier) @type)

(unknown_type
  name: (identifier) @type)

; A dialect's body has no builtin shaped types, but their names mean the same to a reader.
(stripped_type
  name: (identifier) @type.builtin
  (#any-of? @type.builtin "tensor" "memref" "vector" "complex" "tuple"))

; Names

[
  (custom_operation_name)
  (generic_operation_name)
  (pattern_operation)
] @function.builtin

(operation_reference
  [
    (identifier)
    (string)
  ] @function.builtin)

[
  (symbol_name)
  (symbol_use)
  (pattern_symbol)
] @function

[
  (block_name)
  (block_use)
  (pattern_block)
] @tag

[
  (result_name)
  (value_use)
  (affine_variable)
  (pattern_value)
] @variable

(argument_name) @variable.parameter
