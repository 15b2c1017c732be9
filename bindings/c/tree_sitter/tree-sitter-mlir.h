#ifndef TREE_SITTER_MLIR_H_
#define TREE_SITTER_MLIR_H_

typedef struct TSLanguage TSLanguage;

#ifdef __cplusplus
extern "C" {
#endif

const TSLanguage *tree_sitter_mlir(void);

#ifdef __cplusplus
}
#endif

#endif // TREE_SITTER_MLIR_H_
