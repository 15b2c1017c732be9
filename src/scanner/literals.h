// Literals that are too large to have a node for each part.

#ifndef MLIR_LITERALS_H_
#define MLIR_LITERALS_H_

#include "text.h"

enum { LARGE_LITERAL = 1024 };

// Up to the closing quote. Weights are most of a model's bytes, so this loop does little else than
// call the lexer.
static bool pass_long_string_tail(Scan *s) {
    TSLexer *lexer = s->lexer;
    uint32_t length = 0;
    for (;; length++) {
        int32_t c = lexer->lookahead;
        if (c <= '"' || c == '\\') {
            if (c == '"') break;
            if (c == '\\') lexer->advance(lexer, false);
            if (peek(s) == '\n' || at_end(s)) return false;
        }
        lexer->advance(lexer, false);
    }
    return length > LARGE_LITERAL;
}

static bool scan_string_tail(Scan *s) {
    return pass_long_string_tail(s) ? send_to_here(s, LONG_STRING_TAIL) : send(s, AT_SHORT_STRING_TAIL);
}

static bool scan_long_string(Scan *s) {
    return accept(s, '"') && pass_long_string_tail(s) && accept(s, '"') && send_to_here(s, LONG_STRING);
}

static inline bool is_number_part(int32_t c) {
    return is_digit(c) || c == '.' || c == '-' || c == '+' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'f') || c == 'x';
}

// A bracketed list, or the bare list of a dense array. Only the brackets are checked here, and
// whoever decodes the token checks the rest. A half-typed list ends at the first text that can
// be no element.
static bool scan_elements(Scan *s) {
    TSLexer *lexer = s->lexer;
    bool bracketed = peek(s) == '[';
    // A list is bare only after `array<T:`, where no long string could stand.
    if (bracketed != s->valid[LONG_STRING]) return false;
    uint32_t depth = 0, length = 0;
    for (;; length++) {
        int32_t c = lexer->lookahead;
        if (is_digit(c) || c == '-') {
            do {
                lexer->advance(lexer, false);
                length++;
            } while (is_number_part(lexer->lookahead));
            if (!bracketed) mark_end(s);
        } else if (c == ',' || c == ' ' || c == '(' || c == ')') {
            lexer->advance(lexer, false);
        } else if (c == '[' || (c == ']' && depth)) {
            lexer->advance(lexer, false);
            if (c == '[') depth++;
            else if (!--depth) break;
        } else {
            uint32_t start = s->read;
            if (bracketed) mark_end(s);
            if (c == '"' ? !pass_string(s) : c == 't' ? !accept_text(s, "true") : c == 'f' ? !accept_text(s, "false")
                                                                                             : !pass_gap(s).blank) {
                return length > LARGE_LITERAL && send(s, ELEMENTS_PAYLOAD);
            }
            if (!bracketed && is_lower(c)) mark_end(s);
            length += s->read - start;
        }
    }
    return length > LARGE_LITERAL && send_to_here(s, ELEMENTS_PAYLOAD);
}

#endif
