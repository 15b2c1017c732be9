// The first and the last token of a statement, and the text that is none.

#ifndef MLIR_STATEMENTS_H_
#define MLIR_STATEMENTS_H_

#include "body.h"

// One statement in this many, by the hash of the text after it, ends a run.
enum { RUN_LENGTH_BITS = 6 };

// Bounds the rereading of comments that lie within a generic operation or an alias definition.
enum { MOST_COMMENTS_IN_STATEMENT = 32 };

// `next` is the first character after the gap, and 0 at the end of the input.
//
// Before an operation or a label this leaves the state as it is. The token has no width, so after
// an edit tree-sitter compares states for the next node before it has read the token, and drops
// that node if they differ. It would then drop the one after it too, and so on to the end.
static bool send_end(Scan *s, Gap gap, int32_t next) {
    if (next == '}') {
        s->state->flags &= UNPREFIXED;
    } else if (has(s, WAS_UNWOUND) && (!next || (is_one_of(next, "#!{") && !gap.indent))) {
        s->state->flags = WAS_CUT; // the regions around it unwind too
    } else {
        // No token of the scanner's starts an alias definition, so none would reset the state.
        if (!is_word_start(next) && !is_one_of(next, "%\"^")) {
            s->state->flags = 0;
            if (gap.newline) s->state->indent = 0;
        }
        clear(s, WAS_CUT | WAS_UNWOUND | UNWIND_PARITY);
        if ((s->hash * 0x9E3779B1u) >> (32 - RUN_LENGTH_BITS) == 1) set(s, ENDS_RUN);
    }
    return send(s, END);
}

// After a generic operation or an alias definition, which only a few tokens can continue.
static bool scan_fixed_end(Scan *s, Gap gap) {
    pass_comments(s, &gap, MOST_COMMENTS_IN_STATEMENT);
    int32_t c = peek(s);
    if (c == ':' || (c == '<' && !gap.newline)) return false;
    if (is_one_of(c, "%#!")) {
        pass_name(s);
    } else if (is_word_start(c)) {
        Word word = read_word(s);
        pass_spaces(s);
        if (is(&word, "loc") && peek(s) == '(' && has(s, IN_OPERATION)) return false;
    }
    return send_end(s, gap, c);
}

// A `,`, `=`, `:` or `->` at the end of a line joins the next to it, unless that plainly starts
// an operation: an empty list leaves one dangling in valid text too.
static bool scan_connector(Scan *s) {
    bool arrow = peek(s) == '-';
    advance(s);
    if (arrow && !accept(s, '>')) return false;
    pass_spaces(s);
    if (!at_line_end(s) && peek(s) != '/') return false;
    Ahead ahead = look_ahead(s, pass_gap(s), true);
    bool could_end = ahead.gap.newline && (ahead.values || ends_operation(s, &ahead));
    return could_end && !cuts_operation(s, &ahead) && send(s, AT_CONTINUATION);
}

// In a custom body, outside brackets.
static bool scan_custom_end(Scan *s, Gap gap) {
    pass_comments(s, &gap, UINT32_MAX);
    int32_t first = peek(s);
    if (!gap.comments && !gap.slash && is_one_of(first, ",=:-")) return scan_connector(s);
    if (!gap.newline && !gap.slash && first == '!' && !has(s, AFTER_REGION)) return false;
    Ahead ahead = look_ahead(s, gap, false);
    if (ends_operation(s, &ahead)) {
        // For the hash: functions, and operations without results, differ only here.
        if (ahead.next == '@') pass_symbol(s);
        if (ahead.next == '%') pass_name(s);
        return send_end(s, gap, first);
    }
    if (!gap.comments) return !gap.slash && scan_item(s, &ahead, first);
    if (is(&ahead.word, "loc") && scan_location(s, true) && s->lexer->result_symbol == AT_TRAILING_LOCATION) return true;
    return send(s, AT_CONTINUATION);
}

typedef enum { NO_SYMBOL, SYMBOL, SYMBOL_AND_OPERANDS } Defines;

// From after the symbol: whether the rest is a definition's. With operands, only a region or a
// dialect's type after them tells it from a call.
static Defines classify_symbol(Scan *s) {
    bool touches_paren = peek(s) == '(', operands = false;
    uint32_t depth = 0;
    for (uint32_t start = s->read; s->read - start < LOOKAHEAD_LIMIT;) {
        int32_t c = peek(s);
        if (at_end(s) || (!depth && (at_line_end(s) || is_one_of(c, "/}")))) break;
        if (c == '%') {
            pass_name(s);
            pass_spaces(s);
            if (!operands && depth && (peek(s) == ':' || peek(s) == '"')) return SYMBOL;
            operands = true;
            continue;
        }
        if (c == '"' || c == '/') {
            if (c == '"') pass_string(s);
            else pass_gap(s);
            continue;
        }
        advance(s);
        if (c == '{' && !depth) {
            pass_spaces(s);
            if (!operands && (at_line_end(s) || peek(s) == '/')) break;
            if (classify_braces(s) <= OPENS_LABELLED_REGION) return operands ? SYMBOL_AND_OPERANDS : SYMBOL;
        }
        if (c == ':' && !depth) {
            if (peek(s) == ':' || (pass_spaces(s) && peek(s) == '(')) return NO_SYMBOL;
            if (operands) return touches_paren && peek(s) == '!' ? SYMBOL_AND_OPERANDS : NO_SYMBOL;
        }
        if (is_one_of(c, "([{<")) depth++;
        if (is_one_of(c, ")]}>") && depth) depth--;
    }
    return operands ? NO_SYMBOL : SYMBOL;
}

// From after the name of an operation without results: whether it goes on as a definition does,
// with keywords and then a symbol, and not as a call does.
static Defines defines_symbol(Scan *s, const Word *name) {
    if (is_among(name->text + name->last_part, "call instance ref ")) return NO_SYMBOL;
    bool certain = is_among(name->text + name->last_part, "func ");
    for (uint32_t words = 0; peek(s) != '@'; words++) {
        if (!words && accept(s, '{')) {
            while (!at_line_end(s) && !is_one_of(peek(s), "{}%") && s->read < LOOKAHEAD_LIMIT) advance(s);
            if (!accept(s, '}')) return NO_SYMBOL;
            pass_spaces(s);
            continue;
        }
        bool quoted = accept(s, '"');
        Word word = is_word_start(peek(s)) ? read_word(s) : (Word){0};
        if (!word.length || word.dotted || words > 8) return NO_SYMBOL;
        bool visibility = is_among(word.text, "private public nested ");
        if (quoted && !(accept(s, '"') && visibility)) return NO_SYMBOL;
        certain |= visibility && peek(s) != '(';
        if (accept(s, '(') && (peek(s) == '%' || peek(s) == '@' || !pass_paren_tail(s))) return NO_SYMBOL;
        pass_spaces(s);
    }
    if (!pass_symbol(s)) return NO_SYMBOL;
    return certain ? SYMBOL : classify_symbol(s);
}

static void begin_operation(Scan *s, Gap gap) {
    bool starts_line = gap.newline || !s->valid[REGION_CLOSE];
    if (gap.newline || (starts_line && !s->state->indent)) s->state->indent = gap.indent;
    s->state->flags = starts_line ? IN_OPERATION : IN_OPERATION | MID_LINE;
}

// Whether the word starts a line of a log, as `error:`, `mlir-opt` and `file.mlir:3:8` do.
static bool starts_message(Scan *s, const Word *word) {
    if (accept(s, ':')) return !word->dotted || is_digit(peek(s));
    if (peek(s) == '-') return !word->dotted;
    return (accept(s, '/') && peek(s) != '/') || (is(word, "loc") && peek(s) == '(');
}

// Reads the start of a statement. For text that is none it gives STRAY_TEXT, and for a statement
// whose first token the main lexer reads, END. With `marking`, the token ends after that start.
static Token read_statement_start(Scan *s, Word *name, bool marking) {
    bool in_region = s->valid[REGION_CLOSE];
    int32_t c = peek(s);
    if (is_word_start(c)) {
        *name = read_word(s);
        if (marking) mark_end(s);
        return starts_message(s, name) ? STRAY_TEXT : CUSTOM_OPERATION_NAME;
    }
    switch (c) {
        case '%':
            if (!pass_name(s)) return STRAY_TEXT;
            if (marking) mark_end(s);
            return RESULT_NAME;
        case '"':
            if (!pass_string(s)) return STRAY_TEXT;
            if (marking) mark_end(s);
            pass_spaces(s);
            return at_line_end(s) || is_one_of(peek(s), "(/") ? GENERIC_OPERATION_NAME : STRAY_TEXT;
        case '#':
        case '!':
            if (!pass_name(s)) return STRAY_TEXT;
            pass_spaces(s);
            return !in_region ? END : peek(s) == '=' ? CUT : STRAY_TEXT;
        case '{': return !accept_text(s, "{-#") ? STRAY_TEXT : in_region ? CUT : END;
        case '^': return in_region && pass_name(s) ? END : STRAY_TEXT;
        case '}': return in_region ? END : STRAY_TEXT;
        case '.': return in_region && accept_text(s, "...") ? END : STRAY_TEXT;
        case '<': return accept_text(s, "<<") ? END : STRAY_TEXT;
        case '/': return accept_text(s, "//") ? END : STRAY_TEXT;
        default: return at_end(s) ? END : STRAY_TEXT;
    }
}

// No rule takes this token, so it becomes an ERROR. It spans all the lines of such text in a row:
// tree-sitter merges neighbouring errors in quadratic time.
static bool scan_stray_text(Scan *s) {
    Word name;
    do {
        for (uint32_t depth = 0; !at_line_end(s); advance(s)) {
            if (peek(s) == '}' && !depth && s->valid[REGION_CLOSE]) return send_to_here(s, STRAY_TEXT);
            depth += (peek(s) == '{') - (peek(s) == '}' && depth);
        }
        mark_end(s);
        Gap gap = {0};
        pass_blanks(s, &gap, false);
    } while (read_statement_start(s, &name, false) == STRAY_TEXT);
    return send(s, STRAY_TEXT);
}

static bool send_custom_name(Scan *s, const Word *name, bool may_define) {
    if (!name->dotted && !is_core_name(name)) set(s, UNPREFIXED);
    pass_spaces(s);
    if (peek(s) == '"') set(s, STRING_FIRST);
    if (peek(s) == '(') {
        if (is_clause(s)) set(s, IN_CLAUSE);
    } else if (may_define) {
        Defines defines = defines_symbol(s, name);
        if (defines != NO_SYMBOL) set(s, defines == SYMBOL ? DEFINES_SYMBOL | BEFORE_SYMBOL : BEFORE_SYMBOL);
    }
    return send(s, CUSTOM_OPERATION_NAME);
}

// Where a statement may start.
static bool scan_statement(Scan *s, Gap gap) {
    bool in_region = s->valid[REGION_CLOSE];
    if (in_region && at_end(s)) return send_cut(s);
    if (in_region && accept(s, '}')) {
        if (gap.newline) s->state->indent = gap.indent;
        s->state->flags = (s->state->flags & UNPREFIXED) | IN_OPERATION | AFTER_REGION;
        return send_to_here(s, REGION_CLOSE);
    }
    Word name;
    Token token = read_statement_start(s, &name, true);
    // What belongs at the top level, and stands at the margin, closes the regions left open.
    if (token == CUT && gap.newline && !gap.indent) return send_cut(s);
    if (token == CUT || token == STRAY_TEXT) return scan_stray_text(s);
    if (token == END) return false;
    begin_operation(s, gap);
    return token == CUSTOM_OPERATION_NAME ? send_custom_name(s, &name, true) : send(s, token);
}

// After `results =`.
static bool scan_operation_name(Scan *s) {
    if (peek(s) == '"') return pass_string(s) && send_to_here(s, GENERIC_OPERATION_NAME);
    Word name = read_word(s);
    mark_end(s);
    return send_custom_name(s, &name, false);
}

#endif
