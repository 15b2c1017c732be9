[
  "(" ")" "[" "]" "{" "}" "<" ">"
] @punctuation.bracket

[
  "," ":" ";"
] @punctuation.delimiter

[
  "=" "->" "+" "-" "*" "floordiv" "ceildiv" "mod"
  (optional_marker)
] @operator

[
  "ods_def" "implements_interface" "def" "attr"
] @keyword

(comment) @comment

(doc_string) @string

[
  (integer)
  (dimension_list)
] @number

(class_name) @type

(element_type) @type.builtin

(affine_variable) @variable

(tensor_name) @variable.parameter

(attribute_name) @attribute

(definition
  name: (identifier) @function)

(call
  function: (identifier) @function.builtin)
