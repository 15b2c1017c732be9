// Generated from crates/mlir-syntax/src/words.rs by `cargo xtask generate`.

#ifndef MLIR_WORDS_H_
#define MLIR_WORDS_H_

#define CORE_OPERATIONS "call module return "
#define UNPREFIXED_OPERATIONS "yield "
#define CLAUSES "as at attributes by case default do else from in into step to with "
#define OPERAND_CLAUSES "ins outs "
#define TERMINATORS "break continue done end return terminator unreachable yield "
#define SYMBOL_USERS "call instance ref "
#define VISIBILITIES "nested private public "
#define PAYLOAD_OPERATIONS "linalg.map linalg.reduce "
#define ATTRIBUTING_OPERATIONS "gpu.launch "
#define ATTRIBUTIONS "private workgroup "
#define TYPE_FLAGS "flip mutable opaque packed "
#define CONVERSIONS "as into to "
#define SEVERITIES "error note remark warning "
#define FILECHECK_SUFFIXES "DAG EMPTY LABEL NEXT NOT SAME "
#define LIT_KEYWORDS "ALLOW_RETRIES DEFINE REDEFINE REQUIRES RUN UNSUPPORTED XFAIL "
#define PROSE_LABELS "BUG COM FIXME HACK IMPORTANT NB NOTE TODO WARNING XXX "
#define FUNCTION "func "

#endif
