// The functions that Zed supplies to a parser and that ours calls. With these headers, clang needs no C
// library for WebAssembly.

#include <stddef.h>

void *calloc(size_t count, size_t size);
void free(void *memory);
