; extends

; MLIR in raw strings. lua/mlir_syntax/embedded.lua has the predicate.

((raw_string_literal
  (raw_string_content) @injection.content) @_string
  (#mlir-string? @_string)
  (#set! injection.language "mlir"))
