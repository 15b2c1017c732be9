; extends

; MLIR in strings and in CHECK lines. lua/mlir_syntax/embedded.lua has the predicates.

; Escapes such as `\n` are left out.
((string
  (string_start) @_start
  .
  (string_content) @injection.content
  .
  (string_end)) @_string
  (#not-lua-match? @_start "[fFtT]")
  (#mlir-string? @_string)
  (#set! injection.language "mlir"))

; An f-string is read with each `{name}` as `name`, so that `%{name} = ...` is still an operation.
((string
  (string_start) @_start
  .
  [
    (string_content) @injection.content
    (interpolation
      expression: (_) @injection.content)
  ]+
  .
  (string_end)) @_string
  (#lua-match? @_start "[fFtT]")
  (#mlir-string? @_string)
  (#set! injection.language "mlir")
  (#set! injection.include-children))

((comment) @injection.content
  (#mlir-directive? @injection.content)
  (#set! injection.language "mlir"))
