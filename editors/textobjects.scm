; Blank lines part the patterns, and the Neovim plugin goes by that.

; A function is an operation with a symbol, a signature and a region; a class, one that holds others.

(operation
  body: (custom_body
    (symbol_name)
    (argument_list)
    (region
      (block)+ @function.inside))) @function.around

(operation
  body: (custom_body
    (symbol_name)
    (argument_list))) @function.around

((operation
  name: (generic_operation_name) @_name
  regions: (region_list
    (region
      (block)+ @function.inside))) @function.around
  (#match? @_name "${FUNCTION}"))

((operation
  name: (custom_operation_name) @_name
  body: (custom_body
    (region
      (block)+ @class.inside))) @class.around
  (#match? @_name "${MODULE}$"))

; An operand or an argument, in brackets or bare. It comes with the comma before it, or else with any that follows.
(_
  "," @parameter.around
  .
  [
    (value_use)
    (argument)
  ] @parameter.inside @parameter.around
  .
  (result_number)? @parameter.inside @parameter.around)

(_
  .
  [
    (value_use)
    (argument)
  ] @parameter.inside @parameter.around
  .
  (result_number)? @parameter.inside @parameter.around
  .
  ","? @parameter.around)

((_
  _ @_before
  .
  [
    (value_use)
    (argument)
  ] @parameter.inside @parameter.around
  .
  (result_number)? @parameter.inside @parameter.around
  .
  ","? @parameter.around)
  (#not-eq? @_before ","))

[
  (comment)
  (directive_comment)
] @comment.inside

[
  (comment)
  (directive_comment)
]+ @comment.around

; An entry is an operation, or an item of a dictionary or an array.
(operation) @entry.around

(operation
  body: (_) @entry.inside)

(named_attribute) @entry.around

(named_attribute
  value: (_) @entry.inside)

(array_attribute
  (_) @entry.around)
