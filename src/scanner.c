// Decides what the grammar cannot: where an operation ends, and what a bracket or a word of a
// custom body means. Which tokens are valid tells it where the parser stands. Read docs/contributing/parser.md
// first: it explains the terms, and holds the notes that the comments cite.

// Helix and Zed build the parser anew only if this file or parser.c has changed. So `cargo xtask generate`
// keeps a checksum of the headers on the next line.
// Headers: 10f29fcd743f99e0

#include "scanner/comments.h"
#include "scanner/literals.h"
#include "scanner/statements.h"
#include "tree_sitter/alloc.h"

// After a syntax error, the rest of the line is skipped. Then an unwind leads the parser back to the
// nearest group, operation or region (note 9). It is sent only once, or recovery would never end.
static bool scan_in_recovery(Scan *s, Gap gap) {
    if ((gap.newline || at_end(s)) && !has(s, WAS_UNWOUND)) return send_cut(s);
    if (peek(s) == '/') return scan_comment(s, gap, false);
    if (!gap.newline) return false;
    Word name;
    Starts starts = read_statement_start(s, &name, true);
    if (starts > STARTS_GENERIC_OPERATION) return false;
    begin_operation(s, gap);
    return send(s, first_token(starts));
}

// Within brackets, or anywhere else that the operation cannot end.
static bool scan_inside(Scan *s, Gap gap) {
    const bool *valid = s->valid;
    int32_t first = peek(s);
    if (first == '}' && (valid[BRACE_AFTER_CUT] || valid[REGION_CLOSE])) {
        advance(s);
        clear(s, WAS_CUT | WAS_CUT_AGAIN | WAS_UNWOUND);
        return send_to_here(s, valid[REGION_CLOSE] ? REGION_CLOSE : BRACE_AFTER_CUT);
    }
    // After an error, a brace that is not outdented is still the operation's own. The parser can pass over
    // a cut anywhere, so it gets only one more. If no dictionary is open, an unwind follows.
    bool may_cut_again = valid[UNWIND] && has(s, WAS_CUT) && !has(s, WAS_CUT_AGAIN);
    if (first == '}' && gap.newline && gap.indent >= s->state->indent && may_cut_again) {
        set(s, WAS_CUT_AGAIN);
        return send(s, CUT);
    }
    if (valid[RESULT_NAME] && first == '%') return pass_name(s) && send_to_here(s, RESULT_NAME);
    if (valid[CUSTOM_OPERATION_NAME] && (first == '"' || is_word_start(first))) return scan_operation_name(s);
    if (first == '{' && valid[REGION_OPEN] && !valid[BRACE_GROUP_OPEN]) {
        advance(s);
        mark_end(s);
        return send_region_open(s);
    }
    if (valid[PRETTY_ALIAS] || (may_have_location(s) && (!valid[AT_PLAIN_TOKEN] || first == '"'))) {
        if (!gap.newline && !at_end(s)) return scan_whole_pretty_location(s, gap);
    }
    if (first == '"' && valid[LONG_STRING] && !gap.newline) return scan_long_string(s);
    if (valid[ELEMENTS_PAYLOAD] && (is_digit(first) || is_one_of(first, "[-tf"))) return scan_elements(s);

    bool in_body = valid[AT_PLAIN_TOKEN], in_dialect_body = valid[AT_KEY];
    if (!gap.newline && !at_end(s) && (!(in_body || in_dialect_body) || is_one_of(first, "\"#!^"))) return false;
    Ahead ahead = look_ahead(s, gap, true);
    if (cuts_operation(s, &ahead)) return send_cut(s);
    if (in_dialect_body) return scan_dialect_item(s, &ahead, first);
    return in_body && (scan_item(s, &ahead, first) || scan_pretty_item(s, &ahead, first));
}

// An editor may hand over just the `# CHECK:` comment of a Python file. In MLIR no blank follows a `#`.
static bool scan_hash_comment(Scan *s) {
    advance(s);
    if (!pass_spaces(s)) return false;
    return find_directive(s) ? send(s, DIRECTIVE_START) : scan_stray_text(s);
}

static bool scan(Scan *s) {
    const bool *valid = s->valid;
    bool recovering = valid[IN_RECOVERY];
    if (!recovering && (valid[DIRECTIVE_END] || valid[CHECK_DIRECTIVE])) return scan_directive_part(s);

    // Markers and ends have no width, and stand right after the token before them.
    mark_end(s);
    if (!recovering) {
        if (valid[LONG_STRING_TAIL]) return scan_string_tail(s);
        if (valid[IN_STRING]) return (peek(s) == '\n' || at_end(s)) && send_cut(s);
        if (valid[MESSAGE_TEXT]) return scan_message_text(s);
        if (valid[MESSAGE_SEVERITY] && !valid[MESSAGE_LOCATION]) return scan_severity(s);
        if (scan_due_token(s)) return true;
    }

    Gap gap = {0};
    pass_blanks(s, &gap, true);
    if (recovering) return scan_in_recovery(s, gap);
    if (valid[END]) {
        if (valid[AT_CONTINUATION]) return scan_custom_end(s, gap);
        // After an edit the parser has reused a whole custom body, which may now go on. A token
        // that it cannot take makes it open the body again, and ask from within.
        if (valid[AT_TRAILING_LOCATION] && !has(s, WAS_CUT)) return send(s, AT_CONTINUATION);
        return scan_fixed_end(s, gap);
    }
    // After a reused block, only a label or the region's end is valid.
    bool at_statement = valid[MESSAGE_LOCATION] || valid[OPERATIONS_END] || (valid[REGION_CLOSE] && valid[UNWIND]);
    // That the break is valid means that a label has been read since.
    gap.newline |= at_statement && has(s, AFTER_LINE_BREAK) && !valid[LINE_BREAK];
    if (peek(s) == '#' && at_top_level(s) && s->lexer->is_at_included_range_start(s->lexer)) return scan_hash_comment(s);
    if (peek(s) == '/') {
        if (scan_comment(s, gap, true)) return true;
        gap.slash = s->read == 1;
        if (!gap.slash) return false;
        return at_statement ? scan_other_text(s, gap, &(Word){0}) : scan_whole_pretty_location(s, gap);
    }
    return at_statement ? scan_statement(s, gap) : scan_inside(s, gap);
}

void *tree_sitter_mlir_external_scanner_create(void) { return ts_calloc(1, sizeof(State)); }

void tree_sitter_mlir_external_scanner_destroy(void *state) { ts_free(state); }

unsigned tree_sitter_mlir_external_scanner_serialize(void *payload, char *buffer) {
    const State *state = payload;
    if (!state->indent && !state->flags && !state->has_code) return 0;
    memcpy(buffer, state, sizeof *state);
    return sizeof *state;
}

void tree_sitter_mlir_external_scanner_deserialize(void *state, const char *buffer, unsigned length) {
    if (length == sizeof(State)) {
        memcpy(state, buffer, sizeof(State));
    } else {
        *(State *)state = (State){0};
    }
}

bool tree_sitter_mlir_external_scanner_scan(void *state, TSLexer *lexer, const bool *valid) {
    return scan(&(Scan){.lexer = lexer, .valid = valid, .state = state});
}
