// The scanner's tokens, its saved state, and what one call works with.
// Here and in the other headers, "note N" refers to docs/contributing/parser.md, which also explains the terms.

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
    CHECK_DEFINITION,
    CHECK_NUMERIC,
    CHECK_REGEX,
    PATTERN_OPERATION,
    PATTERN_BUILTIN_TYPE,
    PATTERN_TYPE,
    PATTERN_ATTRIBUTE,
    PATTERN_CONSTANT,
    PATTERN_SYMBOL,
    PATTERN_VALUE,
    PATTERN_BLOCK,
    PATTERN_KEYWORD,
    PATTERN_NUMBER,
    PATTERN_STRING,
    PATTERN_TEXT,
    DIAGNOSTIC_MESSAGE,
    DIRECTIVE_END,

    RESULT_NAME,
    CUSTOM_OPERATION_NAME,
    GENERIC_OPERATION_NAME,
    END,
    RUN_END,
    OPERATIONS_END,
    AT_STRAY_LABEL,
    CUT,
    UNWIND,
    BRACE_AFTER_CUT,
    STRAY_TEXT,

    REGION_OPEN,
    LINE_BREAK,
    REGION_CLOSE,
    BRACE_GROUP_OPEN,
    ARGUMENT_LIST_OPEN,
    SYMBOL_NAME,
    AT_CONTINUATION,
    AT_PLAIN_TOKEN,
    AT_NAME,
    AT_FUNCTION_TYPE,
    AT_TRAILING_LOCATION,

    AT_TYPES,
    AT_TYPE_NAME,
    AT_KEY,
    AT_PLAIN_VALUE,
    AT_DIMENSIONS,

    MESSAGE_LOCATION,
    MESSAGE_SEVERITY,
    MESSAGE_TEXT,
    PRETTY_LOCATION,
    PRETTY_ALIAS,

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
    HAS_SIGNATURE = 1 << 8,    // it has had that parenthesis
    IN_CLAUSE = 1 << 9,        // the parenthesis before its region belongs to a word, as in `outs(...) {`

    // Set with the end of a statement, for the empty tokens that must follow it at once (notes 7 and 8).
    ENDS_RUN = 1 << 10,
    ENDS_OPERATIONS = 1 << 11,

    // How far the recovery from a half-typed operation has come (note 9).
    WAS_CUT = 1 << 12,
    WAS_UNWOUND = 1 << 13,
    WAS_CUT_AGAIN = 1 << 14,
    UNWIND_PARITY = 1 << 15, // flips to make the state differ from the one before

    // Its name stands alone, and the deeper line below is its body, though that starts as an operation does.
    BODY_BELOW = 1 << 16,

    AFTER_LINE_BREAK = 1 << 17, // the last token took in the end of its line (note 6)

    // It has had a type without a prefix after a `:` or `->`, and the next word is one (note 13).
    STRIPS_TYPES = 1 << 18,
    TYPE_IS_DUE = 1 << 19,

    // What only its name tells (note 4).
    BEFORE_PAYLOAD = 1 << 20,   // the next braces name an operation, as in `linalg.map { arith.addf }`
    HAS_ATTRIBUTIONS = 1 << 21, // `private(%a : T)` declares `%a`, as in `gpu.launch`
    IS_FUNCTION = 1 << 22,      // the braces after its signature are its body
};

// tree-sitter reuses a subtree only if the state before it is the same as last time. So the state
// describes one operation alone, and does not count the regions around it (note 6).
typedef struct {
    uint32_t flags;
    uint16_t indent; // of the line on which the operation started, or its last region closed

    // Within a FileCheck pattern. Both are zero again at its end.
    uint8_t has_code;   // it has had a token of code, so its words are no prose
    uint8_t type_depth; // 1 just after the name of a dialect's type, and one more for each `<` that is open
} State;

typedef struct {
    TSLexer *lexer;
    const bool *valid;
    State *state;
    uint32_t read; // characters passed in this call
    uint32_t hash; // of the names among them
} Scan;

static inline bool has(const Scan *s, unsigned flags) { return (s->state->flags & flags) != 0; }

static inline void set(Scan *s, unsigned flags) { s->state->flags |= flags; }

static inline void clear(Scan *s, unsigned flags) { s->state->flags &= ~flags; }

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

// Gives up on a half-typed operation: the first call sends a cut, and later ones an unwind (note 9).
// Each call changes the state, because tree-sitter's error recovery ignores an empty token that does not.
static inline bool send_cut(Scan *s) {
    if (!has(s, WAS_CUT)) {
        set(s, WAS_CUT);
        return send(s, CUT);
    }
    s->state->flags ^= UNWIND_PARITY;
    set(s, WAS_UNWOUND);
    return send(s, UNWIND);
}

// Ends a row of operations whose last one did not already know that it was the last.
static inline bool send_operations_end(Scan *s) {
    s->state->flags ^= UNWIND_PARITY;
    return send(s, OPERATIONS_END);
}

// The flags are cleared so that an edit before the brace leaves the region reusable (note 6).
static inline bool send_region_open(Scan *s) {
    s->state->flags = 0;
    return send(s, REGION_OPEN);
}

// Whether the parser is between the statements of the file, with no row of operations open.
static inline bool at_top_level(const Scan *s) { return s->valid[AT_STRAY_LABEL]; }

// In a custom body. Outside brackets the operation may end, or else a line is being continued.
static inline bool in_brackets(const Scan *s) { return !s->valid[END] && s->valid[UNWIND]; }

#endif
