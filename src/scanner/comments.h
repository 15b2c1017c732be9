// Comments that tools read. The main lexer takes the others.

#ifndef MLIR_COMMENTS_H_
#define MLIR_COMMENTS_H_

#include "text.h"

static bool is_check_suffix(const char *text) {
    return is_among(text, "NEXT SAME LABEL DAG NOT EMPTY ") || strncmp(text, "COUNT-", 6) == 0;
}

// Reads a directive's name. For anything else it gives DIRECTIVE_END.
static Token read_directive_name(Scan *s) {
    static const char *const LIT = "RUN REQUIRES UNSUPPORTED XFAIL DEFINE REDEFINE ";
    static const char *const PROSE = "TODO FIXME NOTE NB XXX HACK BUG WARNING IMPORTANT COM ";
    Word word = {0}, suffix = {0};
    bool capitals = is_upper(peek(s)), suffixed = false;
    while (is_word_start(peek(s)) || is_digit(peek(s)) || peek(s) == '-') {
        capitals &= !is_lower(peek(s));
        push(&word, peek(s));
        if (peek(s) == '-' && !is(&suffix, "COUNT")) {
            suffix = (Word){0};
            suffixed = true;
        } else if (suffixed) {
            push(&suffix, peek(s));
        }
        advance(s);
    }
    if (strncmp(word.text, "expected-", 9) == 0) {
        bool kind = is_among(word.text + 9, "error warning note remark error-re warning-re note-re remark-re ");
        return kind ? DIAGNOSTIC_DIRECTIVE : DIRECTIVE_END;
    }
    bool literal = peek(s) == '{';
    if ((literal && !accept_text(s, "{LITERAL}")) || !accept(s, ':')) return DIRECTIVE_END;
    if (is_among(word.text, LIT)) return LIT_DIRECTIVE;
    bool prefix = capitals ? !is_among(word.text, PROSE) : strncmp(word.text, "CHECK", 5) == 0;
    if (!prefix && !is_check_suffix(suffix.text)) return DIRECTIVE_END;
    return literal ? LITERAL_CHECK_DIRECTIVE : CHECK_DIRECTIVE;
}

// `// -----` or `// -----// IR Dump ...`; before LLVM 13, `// *** IR Dump ...`.
static bool scan_rule(Scan *s) {
    bool dashes = peek(s) == '-';
    if (!accept_text(s, dashes ? "-----" : "*** ")) return false;
    if (dashes && peek(s) != '/') {
        mark_end(s);
        pass_spaces(s);
        return at_line_end(s) && send(s, SPLIT_MARKER);
    }
    if (!accept_text(s, dashes ? "// IR Dump " : "IR Dump ")) return false;
    pass_line(s);
    return send_to_here(s, DUMP_HEADER);
}

// LLVM knows no comments in a dialect's body, so slashes start one there only if the rest of the
// line leaves the brackets as they are.
static bool line_is_balanced(Scan *s) {
    uint32_t depth = 0;
    for (uint32_t start = s->read; !at_line_end(s) && s->read - start < LOOKAHEAD_LIMIT;) {
        int32_t c = peek(s);
        if (c == '"') {
            if (!pass_string(s)) return false;
            continue;
        }
        advance(s);
        if (c == '-') accept(s, '>');
        if (is_one_of(c, "<([{")) depth++;
        if (is_one_of(c, ">)]}") && !depth--) return false;
    }
    return !depth && at_line_end(s);
}

static bool scan_comment(Scan *s, bool directives) {
    if (!accept_text(s, "//")) return false;
    mark_end(s);
    uint32_t start = s->read;
    pass_spaces(s);
    if (peek(s) == '-' || peek(s) == '*') {
        if (s->read == start + 1 && !(directives && s->valid[SLASHES]) && scan_rule(s)) return true;
    } else if (directives) {
        while (accept(s, '/')) pass_spaces(s);
        if (read_directive_name(s) != DIRECTIVE_END) return send(s, DIRECTIVE_START);
    }
    return directives && s->valid[SLASHES] && !line_is_balanced(s) && send(s, SLASHES);
}

// From after `[[`: FileCheck's variable, whose pattern may hold brackets of its own.
static bool pass_variable(Scan *s) {
    if (!is_word_start(peek(s)) && !is_one_of(peek(s), "$@#")) return false;
    for (uint32_t depth = 0; !at_line_end(s);) {
        int32_t c = peek(s);
        advance(s);
        if (c == '\\' && !at_line_end(s)) advance(s);
        if (c == '[') depth++;
        if (c == ']' && !depth--) return accept(s, ']');
    }
    return false;
}

// From after `{{`, to the first `}}`, or with `greedy` to the last.
static bool pass_double_braces(Scan *s, bool greedy) {
    bool closed = false;
    while (!at_line_end(s) && (greedy || !closed)) {
        if (!accept(s, '}')) {
            advance(s);
        } else if (accept(s, '}')) {
            closed = true;
            mark_end(s);
        }
    }
    return closed;
}

static bool scan_directive_part(Scan *s) {
    if (s->valid[CHECK_DIRECTIVE]) {
        while (is_one_of(peek(s), " \t/")) skip(s);
        return send_to_here(s, read_directive_name(s));
    }
    if (s->valid[SHELL_COMMAND]) {
        while (peek(s) == ' ' || peek(s) == '\t') skip(s);
        if (at_line_end(s)) return send_to_here(s, DIRECTIVE_END);
        pass_line(s);
        return send_to_here(s, SHELL_COMMAND);
    }
    bool check = s->valid[CHECK_VARIABLE], diagnostic = s->valid[DIAGNOSTIC_MESSAGE];
    while (!at_line_end(s)) {
        if (check && accept(s, '[')) {
            if (accept(s, '[') && pass_variable(s)) return send_to_here(s, CHECK_VARIABLE);
            // Of `[[[NAME]]`, the first bracket is text. The token cannot start behind the lexer,
            // so it takes that bracket in.
            while (accept(s, '[')) {
                if (pass_variable(s)) return send_to_here(s, CHECK_VARIABLE);
            }
        } else if ((check || diagnostic) && accept(s, '{')) {
            if (accept(s, '{') && pass_double_braces(s, diagnostic)) {
                return send(s, check ? CHECK_REGEX : DIAGNOSTIC_MESSAGE);
            }
        } else {
            skip(s);
        }
    }
    return send_to_here(s, DIRECTIVE_END);
}

#endif
