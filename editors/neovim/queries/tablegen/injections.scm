; extends

; The `mlir` fences of a description. lua/mlir_syntax/embedded.lua has the directive. A description is one token,
; and a pattern can inject only one range of it, so there is a pattern for each of its first fences.

((code) @injection.content
  (#mlir-fence! @injection.content 1))

((code) @injection.content
  (#mlir-fence! @injection.content 2))

((code) @injection.content
  (#mlir-fence! @injection.content 3))

((code) @injection.content
  (#mlir-fence! @injection.content 4))

((code) @injection.content
  (#mlir-fence! @injection.content 5))

((code) @injection.content
  (#mlir-fence! @injection.content 6))

((code) @injection.content
  (#mlir-fence! @injection.content 7))

((code) @injection.content
  (#mlir-fence! @injection.content 8))

((code) @injection.content
  (#mlir-fence! @injection.content 9))

((code) @injection.content
  (#mlir-fence! @injection.content 10))

((code) @injection.content
  (#mlir-fence! @injection.content 11))

((code) @injection.content
  (#mlir-fence! @injection.content 12))
