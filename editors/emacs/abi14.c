// The parser, for an Emacs whose tree-sitter library stops at ABI 14. Compile it in place of parser.c.
//
// ABI 15 differs in two ways. It adds fields to the end of `TSLanguage`, which an older library does not read. And it
// gives each lexer mode a set of reserved words, of which this grammar has none.

#define tree_sitter_mlir tree_sitter_mlir_abi15
#include "parser.c"
#undef tree_sitter_mlir

#if LANGUAGE_VERSION != 15 || MAX_RESERVED_WORD_SET_SIZE != 0
#error "this parser cannot be given ABI 14"
#endif

TS_PUBLIC const TSLanguage *tree_sitter_mlir(void) {
    static TSLexMode modes[STATE_COUNT];
    static TSLanguage language;
    if (!language.abi_version) {
        for (unsigned state = 0; state < STATE_COUNT; state++) {
            modes[state] = (TSLexMode){ts_lex_modes[state].lex_state, ts_lex_modes[state].external_lex_state};
        }
        language = *tree_sitter_mlir_abi15();
        language.abi_version = 14;
        language.lex_modes = (const void *)modes;
    }
    return &language;
}
