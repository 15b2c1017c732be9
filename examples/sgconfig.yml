# Teaches ast-grep MLIR. docs/packages.md tells how to use it.
ruleDirs: []
customLanguages:
  mlir:
    libraryPath: libtree-sitter-mlir.so
    extensions: [mlir]
    # ast-grep parses a pattern with this in place of `$`, which makes `$A` the value `%A`.
    expandoChar: "%"
