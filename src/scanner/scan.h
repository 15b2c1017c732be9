// The scanner's tokens, its saved state, and what one call works with.

#ifndef MLIR_SCAN_H_
#define MLIR_SCAN_H_

#include "../tree_sitter/parser.h"

// In the order of grammar/externals.js.
typedef enum {
    SPLIT_MARKER,
    DUMP_HEADER,
    DIRECTIVE_START,
    LIT_DIRECTIVE,
    CHECK_DIRECTIVE,
    LITERAL_CHECK_DIRECTIVE,
    DIAGNOSTIC_DIRECTIVE,
    SHELL_COMMAND,
    CHECK_VARIABLE,
    CHECK_REGEX,
    DIAGNOSTIC_MESSAGE,
    DIRECTIVE_END,

    RESULT_NAME,
    CUSTOM_OPERATION_NAME,
    GENERIC_OPERATION_NAME,
    END,
    RUN_END,
    CUT,
    UNWIND,
    BRACE_AFTER_CUT,
    STRAY_TEXT,

    REGION_OPEN,
    REGION_CLOSE,
    BRACE_GROUP_OPEN,
    ARGUMENT_LIST_OPEN,
    SYMBOL_NAME,
    AT_CONTINUATION,
    AT_PLAIN_TOKEN,
    AT_ARGUMENT,
    AT_FUNCTION_TYPE,
    AT_TRAILING_LOCATION,

    ELEMENTS_PAYLOAD,
    LONG_STRING,
    LONG_STRING_TAIL,
    AT_SHORT_STRING_TAIL,
    SLASHES,

    IN_STRING,
    IN_RECOVERY,
} Token;

// What is known of the operation being read.
enum {
    IN_OPERATION = 1 << 0,
    UNPREFIXED = 1 << 1,       // its dialect prints names without their prefix
    MID_LINE = 1 << 2,         // it does not start its line
    AFTER_REGION = 1 << 3,     // one of its regions has closed
    STRING_FIRST = 1 << 4,     // a string follows its name
    DEFINES_SYMBOL = 1 << 5,   // and has no operands, so its values are arguments
    BEFORE_SYMBOL = 1 << 6,    // the next @name is the one that it defines
    BEFORE_SIGNATURE = 1 << 7, // the next parenthesis opens its arguments
    ENDS_RUN = 1 << 8,
    WAS_CUT = 1 << 9,
    WAS_UNWOUND = 1 << 10,
    UNWIND_PARITY = 1 << 11,
    IN_CLAUSE = 1 << 12,       // the parenthesis before its region belongs to a word
};

// tree-sitter reuses a subtree only after an equal state, so this tells of one operation
// alone, and holds no depth.
typedef struct {
    uint16_t indent; // of the line on which the operation started, or its last region closed
    uint16_t flags;
} State;

typedef struct {
    TSLexer *lexer;
    const bool *valid;
    State *state;
    uint32_t read; // characters passed in this call
    uint32_t hash; // of the names among them
} Scan;

static inline bool has(const Scan *s, unsigned flags) { return (s->state->flags & flags) != 0; }

static inline void set(Scan *s, unsigned flags) { s->state->flags |= (uint16_t)flags; }

static inline void clear(Scan *s, unsigned flags) { s->state->flags &= (uint16_t)~flags; }

static inline void mark_end(Scan *s) { s->lexer->mark_end(s->lexer); }

// Sends a token that ends at the last mark.
static inline bool send(Scan *s, Token token) {
    s->lexer->result_symbol = (TSSymbol)token;
    return true;
}

// Sends a token that ends here.
static inline bool send_to_here(Scan *s, Token token) {
    mark_end(s);
    return send(s, token);
}

// Gives up on the operation; see grammar/brackets.js. Each token changes the state: only then does
// error recovery commit to the state that it pops to, and not also try to skip what comes next.
static inline bool send_cut(Scan *s) {
    if (!has(s, WAS_CUT)) {
        set(s, WAS_CUT);
        return send(s, CUT);
    }
    s->state->flags ^= UNWIND_PARITY;
    set(s, WAS_UNWOUND);
    return send(s, UNWIND);
}

#endif
