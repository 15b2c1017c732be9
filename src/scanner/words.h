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
#define LIT_KEYWORDS "ALLOW_RETRIES DEFINE REDEFINE REQUIRES RUN UNSUPPORTED XFAIL "
#define PROSE_LABELS "BUG COM FIXME HACK IMPORTANT NB NOTE TODO WARNING XXX "
#define FUNCTION "func "

#endif
