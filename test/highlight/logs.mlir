x.a %p model.py:3:4
//     ^^^^^^^^^^^^ string.special.path
in.mlir:3:8: error: it failed
// <- string.special.path
//           ^^^^^ keyword.severity.error
//                  ^^^^^^^^^ comment.message
in.mlir:3:8: note: here
//           ^^^^ keyword.severity
