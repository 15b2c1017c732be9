; MLIR within Python. docs/helix.md tells how to use this in place of Helix's own injections.

; TODO and the like, as without this file.
((comment) @injection.content
  (#set! injection.language "comment"))

; A string whose first line of code is one that only MLIR has: a module, an alias, a generic operation, an
; operation with a symbol, or one with a result and a type.
((string
  (string_start)
  [
    (string_content) @injection.content
    (interpolation)
  ]+
  (string_end)) @_string
  (#match? @_string "\\A[a-zA-Z]*[\"']+\\\\?(\\s|//.*\\n)*((builtin[.])?module( attributes)? [{@]|#\\w+ = [#\\w.]+<|!\\w+ = [!\\w]|(%\\w+ = )?\"\\w+[.][\\w.]+\"[(].*[)] *[:<({]|\\w+[.][\\w.]+( [a-z]+)? @[\\w{}]+([(]| [{:])|%\\w+ = \\w+[.][\\w.]+.* : |%[0-9]+ = \\w+[.]\\w)")
  (#set! injection.language "mlir")
  (#set! injection.include-children))

; A CHECK line that holds a value, a symbol, a dialect's type or attribute, or an operation with its type.
((comment) @injection.content
  (#match? @injection.content "\\A# +CHECK[-A-Z0-9_]*:.*(%[\\w\\[{]|\\s@\\w|[!#]\\w+[.]\\w|\\w[.]\\w.* : |module [{])")
  (#set! injection.language "mlir"))
