// The first and the last token of a statement, and the text that is none.

#ifndef MLIR_STATEMENTS_H_
#define MLIR_STATEMENTS_H_

#include "body.h"

// On average one statement in 2 to this power ends a run (note 7).
enum { RUN_LENGTH_BITS = 6 };

// Bounds the rereading of comments that lie within a generic operation or an alias definition.
enum { MOST_COMMENTS_IN_STATEMENT = 32 };

// Ends a statement. `next` is the first character after the gap, and 0 at the end of the input or of a dump.
//
// Before an operation or a label, what the state says of this operation stays as it is. Clearing it
// would keep tree-sitter from reusing what follows an edit (note 6).
static bool send_end(Scan *s, Gap gap, int32_t next) {
    bool top_level_follows = !next || (is_one_of(next, "#!{") && !gap.indent);
    bool ends_operations = has(s, IN_OPERATION) && (top_level_follows || next == '}' || next == '^');
    if (next == '}') {
        s->state->flags &= UNPREFIXED;
    } else if ((has(s, WAS_UNWOUND) && top_level_follows) || (has(s, WAS_CUT_AGAIN) && !next)) {
        s->state->flags = WAS_CUT; // so the regions around this operation unwind too
    } else {
        // An alias definition starts with no token of the scanner's, so the state is reset for it here.
        if (!is_word_start(next) && !is_one_of(next, "%\"^")) {
            s->state->flags = 0;
            if (gap.newline) s->state->indent = 0;
        }
        clear(s, WAS_CUT | WAS_CUT_AGAIN | WAS_UNWOUND | UNWIND_PARITY);
        if (!ends_operations || next == '^') {
            if ((s->hash * 0x9E3779B1u) >> (32 - RUN_LENGTH_BITS) == 1) set(s, ENDS_RUN);
        }
    }
    if (ends_operations) set(s, ENDS_OPERATIONS);
    return send(s, END);
}

// After a generic operation or an alias definition, which only a few tokens can continue.
static bool scan_fixed_end(Scan *s, Gap gap) {
    pass_comments(s, &gap, MOST_COMMENTS_IN_STATEMENT);
    int32_t c = gap.header ? 0 : gap.slash ? '/' : peek(s);
    if (c == ':') return false;
    if (is_one_of(c, "%^") || (gap.newline && is_one_of(c, "#!"))) {
        if (!pass_name(s)) c = '?'; // a lone sigil starts nothing
    } else if (is_word_start(c)) {
        Word word = read_word(s);
        bool touching = !pass_gap(s).blank;
        if (is(&word, "loc") && peek(s) == '(' && has(s, IN_OPERATION)) {
            return at_margin(gap) && find_severity(s, false) && send_end(s, gap, c);
        }
        bool path = touching && is_one_of(peek(s), ":/-\\") && may_have_location(s) && !gap.newline;
        if (path && scan_pretty_location(s, (Pretty){.in_path = word.dotted})) return true;
    } else if (c && c != '}' && scan_whole_pretty_location(s, gap)) {
        return true;
    }
    return (c != '<' || gap.newline) && send_end(s, gap, c);
}

// A `,`, `=`, `:` or `->` at the end of a line joins the next to it, unless that plainly starts
// an operation: an empty list leaves one dangling in valid text too.
static bool scan_connector(Scan *s, Gap before) {
    int32_t first = peek(s);
    if (!pass_connector(s)) return false;
    if (!at_line_end(s) && peek(s) != '/') return scan_after_connector(s, before, first);
    Ahead ahead = look_ahead(s, pass_gap(s), true);
    bool could_end = ahead.gap.newline && (ahead.values || ends_operation(s, &ahead));
    return could_end && !cuts_operation(s, &ahead) && send(s, AT_CONTINUATION);
}

// In a custom body, outside brackets.
static bool scan_custom_end(Scan *s, Gap gap) {
    if (has(s, BODY_BELOW)) {
        clear(s, BODY_BELOW);
        return send(s, AT_CONTINUATION);
    }
    pass_comments(s, &gap, UINT32_MAX);
    int32_t first = gap.header ? 0 : gap.slash ? '/' : peek(s);
    if (!gap.comments && is_one_of(first, ",=:-")) return scan_connector(s, gap);
    if (!gap.newline && first == '!' && !has(s, AFTER_REGION)) return false;
    Ahead ahead = look_ahead(s, gap, false);
    if (ends_operation(s, &ahead)) {
        // Functions, and operations without results, differ only in this name, so the hash takes it in.
        if (ahead.next == '@') pass_symbol(s);
        if (ahead.next == '%') pass_name(s);
        return send_end(s, gap, first);
    }
    if (may_be_message(s, &ahead)) {
        if (message_follows(s, &ahead)) return send_end(s, gap, first);
        return gap.comments && send(s, AT_CONTINUATION);
    }
    if (is(&ahead.word, "loc") && at_margin(gap) && ahead.next == '(' && !s->state->indent) {
        return find_severity(s, false) ? send_end(s, gap, first) : send(s, AT_TRAILING_LOCATION);
    }
    if (!gap.comments) return scan_item(s, &ahead, first) || scan_pretty_item(s, &ahead, first);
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
            if (depth) pass_gap(s);
            else pass_spaces(s);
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
            Opens opens = classify_braces(s);
            if (opens <= OPENS_LABELLED_REGION) return operands ? SYMBOL_AND_OPERANDS : SYMBOL;
            if (opens == OPENS_EMPTY_DICTIONARY) continue;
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
    if (is_among(last_part(name), SYMBOL_USERS)) return NO_SYMBOL;
    bool certain = is_among(last_part(name), FUNCTION);
    if (certain) set(s, IS_FUNCTION);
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
        bool visibility = is_among(word.text, VISIBILITIES);
        if (quoted && !(accept(s, '"') && visibility)) return NO_SYMBOL;
        certain |= visibility && peek(s) != '(';
        if (accept(s, '(') && (peek(s) == '%' || peek(s) == '@' || !pass_paren_tail(s))) return NO_SYMBOL;
        pass_spaces(s);
    }
    if (!pass_symbol(s)) return NO_SYMBOL;
    return certain ? SYMBOL : classify_symbol(s);
}

// After an operation the parser is in the same state everywhere, and this is true at the top level too (note 8).
static inline bool may_be_in_region(const Scan *s) { return s->valid[REGION_CLOSE] || s->valid[OPERATIONS_END]; }

static void begin_operation(Scan *s, Gap gap) {
    bool starts_line = gap.newline || at_top_level(s);
    if (gap.newline || (starts_line && !s->state->indent)) s->state->indent = gap.indent;
    s->state->flags = starts_line ? IN_OPERATION : IN_OPERATION | MID_LINE;
}

// Whether the word starts a line of a log, as `error:`, `mlir-opt` and `file.mlir:3:8` do.
static bool starts_message(Scan *s, const Word *word) {
    if (accept(s, ':')) return !word->dotted || is_digit(peek(s));
    if (peek(s) == '-') return !word->dotted;
    if (is(word, "within")) return accept_text(s, " split at ");
    return (accept(s, '/') && peek(s) != '/') || (is(word, "loc") && peek(s) == '(');
}

typedef enum {
    STARTS_RESULTS,
    STARTS_CUSTOM_OPERATION,
    STARTS_GENERIC_OPERATION,
    STARTS_PLACEHOLDER, // `<<UNKNOWN SSA VALUE>> = ...`
    STARTS_LABEL,
    STARTS_DEFINITION, // of an alias, or the file's metadata
    STARTS_OTHER_SYNTAX, // a closing brace, a comment or the end of the input
    STARTS_STRAY_TEXT,
} Starts;

static inline Token first_token(Starts operation) {
    if (operation == STARTS_RESULTS) return RESULT_NAME;
    return operation == STARTS_CUSTOM_OPERATION ? CUSTOM_OPERATION_NAME : GENERIC_OPERATION_NAME;
}

// Reads the start of a statement. With `marking`, the token ends after an operation's first word.
static Starts read_statement_start(Scan *s, Word *name, bool marking) {
    bool in_region = may_be_in_region(s);
    int32_t c = peek(s);
    *name = (Word){0};
    if (is_word_start(c)) {
        *name = read_word(s);
        if (marking) mark_end(s);
        return starts_message(s, name) ? STARTS_STRAY_TEXT : STARTS_CUSTOM_OPERATION;
    }
    switch (c) {
        case '%':
            if (!pass_name(s)) return STARTS_STRAY_TEXT;
            if (marking) mark_end(s);
            return STARTS_RESULTS;
        case '"':
            if (!pass_string(s)) return STARTS_STRAY_TEXT;
            if (marking) mark_end(s);
            pass_spaces(s);
            return at_line_end(s) || is_one_of(peek(s), "(/") ? STARTS_GENERIC_OPERATION : STARTS_STRAY_TEXT;
        case '#':
        case '!':
            if (!pass_name(s)) return STARTS_STRAY_TEXT;
            pass_spaces(s);
            return !in_region || peek(s) == '=' || (at_line_end(s) && !s->valid[REGION_CLOSE]) ? STARTS_DEFINITION : STARTS_STRAY_TEXT;
        case '{': return accept_text(s, "{-#") ? STARTS_DEFINITION : STARTS_STRAY_TEXT;
        case '^': return pass_name(s) ? STARTS_LABEL : STARTS_STRAY_TEXT;
        case '}': return in_region ? STARTS_OTHER_SYNTAX : STARTS_STRAY_TEXT;
        case '.': return in_region && accept_text(s, "...") ? STARTS_OTHER_SYNTAX : STARTS_STRAY_TEXT;
        case '<': return accept_text(s, "<<") ? STARTS_PLACEHOLDER : STARTS_STRAY_TEXT;
        case '/': return accept_text(s, "//") ? STARTS_OTHER_SYNTAX : STARTS_STRAY_TEXT;
        default: return at_end(s) ? STARTS_OTHER_SYNTAX : STARTS_STRAY_TEXT;
    }
}

// No rule takes this token, so it becomes an ERROR. It spans all the lines of such text in a row,
// because tree-sitter merges neighbouring errors in quadratic time.
static bool scan_stray_text(Scan *s) {
    for (;;) {
        for (uint32_t depth = 0; !at_line_end(s); advance(s)) {
            if (peek(s) == '}' && !depth && may_be_in_region(s)) return send_to_here(s, STRAY_TEXT);
            depth += (peek(s) == '{') - (peek(s) == '}' && depth);
        }
        mark_end(s);
        Gap gap = {0};
        Word name;
        pass_blanks(s, &gap, false);
        Starts starts = read_statement_start(s, &name, false);
        // Recovery can go on from such a token by itself. An unwind might close the region.
        if (starts <= STARTS_LABEL) set(s, WAS_CUT | WAS_UNWOUND);
        if (starts != STARTS_STRAY_TEXT) break;
        if (at_margin(gap) && (is_severity(&name) || find_severity(s, false))) break;
    }
    return send(s, STRAY_TEXT);
}

// Goes on from the start of a line that is no statement. At the margin it may be a compiler's message.
static bool scan_other_text(Scan *s, Gap gap, const Word *first) {
    if (!gap.indent && (gap.newline || at_top_level(s))) {
        bool bare = is_severity(first) && peek(s) == ' ';
        if (bare || find_severity(s, true)) {
            *s->state = (State){0};
            return send(s, bare ? MESSAGE_SEVERITY : MESSAGE_LOCATION);
        }
    }
    return scan_stray_text(s);
}

// Whether the name that was just read is among `names`, each of which ends in a space. A `Word` keeps
// only the last part of a name, so this goes by the hash.
static bool is_named(const Scan *s, const char *names) {
    for (uint32_t hash = 0; *names; names++) {
        if (*names == ' ' && hash == s->hash) return true;
        hash = *names == ' ' ? 0 : add_to_hash(hash, *names);
    }
    return false;
}

static bool send_custom_name(Scan *s, const Word *name, bool may_define) {
    if (!name->dotted && !is_core_name(name)) set(s, UNPREFIXED);
    pass_spaces(s);
    if (at_line_end(s) || peek(s) == '/') {
        Gap gap = pass_gap(s);
        if (gap.slash || gap.indent <= s->state->indent || is_terminator(name)) return send(s, CUSTOM_OPERATION_NAME);
        if (peek(s) == '"') set(s, BODY_BELOW);
        if (peek(s) == '%' && name->dotted) {
            if (look_ahead(s, gap, false).kind == AHEAD_RESULTS_AND_WORD) set(s, BODY_BELOW);
            return send(s, CUSTOM_OPERATION_NAME);
        }
    }
    if (peek(s) == '{' && is_named(s, PAYLOAD_OPERATIONS)) set(s, BEFORE_PAYLOAD);
    if (is_lower(peek(s)) && is_named(s, ATTRIBUTING_OPERATIONS)) set(s, HAS_ATTRIBUTIONS);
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
    const bool *valid = s->valid;
    if (valid[OPERATIONS_END] && (!valid[RESULT_NAME] || at_end(s) || peek(s) == '}')) return send_operations_end(s);
    if (valid[REGION_CLOSE] && at_end(s)) {
        // One missing brace is reported, and the regions around it unwind. An editor that indents the next
        // line then finds the innermost region at the end of the tree.
        set(s, WAS_CUT_AGAIN);
        return send_cut(s);
    }
    if (valid[REGION_CLOSE] && accept(s, '}')) {
        if (gap.newline) s->state->indent = gap.indent;
        s->state->flags = (s->state->flags & UNPREFIXED) | IN_OPERATION | AFTER_REGION;
        return send_to_here(s, REGION_CLOSE);
    }
    Word name;
    Starts starts = read_statement_start(s, &name, true);
    if (valid[OPERATIONS_END] && (starts == STARTS_LABEL || starts == STARTS_DEFINITION)) return send_operations_end(s);
    switch (starts) {
        case STARTS_STRAY_TEXT: return scan_other_text(s, gap, &name);
        case STARTS_LABEL: return at_top_level(s) && send(s, AT_STRAY_LABEL);
        case STARTS_DEFINITION:
            // A definition belongs at the top level. At the margin, it closes the regions left open.
            return valid[REGION_CLOSE] && (at_margin(gap) ? send_cut(s) : scan_stray_text(s));
        case STARTS_PLACEHOLDER:
        case STARTS_OTHER_SYNTAX: return false;
        default: begin_operation(s, gap);
    }
    if (starts == STARTS_CUSTOM_OPERATION) return send_custom_name(s, &name, true);
    return send(s, first_token(starts));
}

// Sends `token` with the line break that stands here, if one does. The state after it is always the same,
// so what follows stays reusable whatever is typed on the line before (note 6).
static bool send_with_line_break(Scan *s, Token token) {
    accept(s, '\r');
    if (accept(s, '\n')) *s->state = (State){.flags = AFTER_LINE_BREAK};
    return send_to_here(s, token);
}

// Sends the token that the state says is due, if there is one. It reads nothing otherwise.
static bool scan_due_token(Scan *s) {
    const bool *valid = s->valid;
    bool at_break = peek(s) == '\n' || peek(s) == '\r';
    if (valid[OPERATIONS_END] && has(s, ENDS_OPERATIONS)) {
        clear(s, ENDS_OPERATIONS);
        return send(s, OPERATIONS_END);
    }
    if (valid[LINE_BREAK]) {
        // After a label, the break is a token only if the label is half-typed.
        return at_break && (!valid[RUN_END] || has(s, WAS_CUT)) && send_with_line_break(s, LINE_BREAK);
    }
    if (!valid[RUN_END] || !(has(s, ENDS_RUN) || (at_break && has(s, WAS_UNWOUND)))) return false;
    clear(s, ENDS_RUN);
    return send_with_line_break(s, RUN_END);
}

// After `results =`.
static bool scan_operation_name(Scan *s) {
    if (peek(s) == '"') return pass_string(s) && send_to_here(s, GENERIC_OPERATION_NAME);
    Word name = read_word(s);
    mark_end(s);
    return send_custom_name(s, &name, false);
}

#endif
