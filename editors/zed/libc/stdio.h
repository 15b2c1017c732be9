// tree-sitter's alloc.h includes this, and uses nothing of it.
