// Comments that tools read. The main lexer takes the others.

#ifndef MLIR_COMMENTS_H_
#define MLIR_COMMENTS_H_

#include "patterns.h"

static bool is_check_suffix(const char *text) {
    return is_among(text, FILECHECK_SUFFIXES) || strncmp(text, "COUNT-", 6) == 0;
}

// Whether a word that starts with `expected-` goes on with a severity, and perhaps with `-re`.
static bool is_expectation(Word word) {
    if (strcmp(word.text + word.length - 3, "-re") == 0) word.text[word.length - 3] = 0;
    return is_among(word.text + 9, SEVERITIES);
}

static inline bool is_directive_part(int32_t c) { return is_word_start(c) || is_digit(c) || c == '-'; }

// Reads a word, and gives the kind of directive that it names, or NO_TOKEN. The tools find a
// directive anywhere in a line, but amid prose we ask for more than a word in capitals.
static Token read_directive_name(Scan *s, Word *word, bool amid_prose) {
    Word suffix = {0};
    bool capitals = is_upper(peek(s)), suffixed = false;
    for (int32_t c = peek(s), before = 0; is_directive_part(c); before = c, c = peek(s)) {
        // A small letter may follow a digit, as in `TILE_8x8`.
        capitals &= !is_lower(c) || is_digit(before);
        push(word, c);
        if (c == '-' && !is(&suffix, "COUNT")) {
            suffix = (Word){0};
            suffixed = true;
        } else if (suffixed) {
            push(&suffix, c);
        }
        advance(s);
    }
    if (suffixed && word->text[0] == 'e' && strncmp(word->text, "expected-", 9) == 0) {
        if (amid_prose) pass_spaces(s);
        bool complete = !amid_prose || peek(s) == '@' || peek(s) == '{';
        return complete && is_expectation(*word) ? DIAGNOSTIC_DIRECTIVE : NO_TOKEN;
    }
    if (is(word, "END") && accept(s, '.')) return at_line_end(s) && !amid_prose ? LIT_DIRECTIVE : NO_TOKEN;
    bool literal = peek(s) == '{';
    if ((literal && !accept_text(s, "{LITERAL}")) || !accept(s, ':')) return NO_TOKEN;
    Token check = literal ? LITERAL_CHECK_DIRECTIVE : CHECK_DIRECTIVE;
    if (memcmp(word->text, "CHECK", 5) == 0) return check;
    if (is_among(word->text, LIT_KEYWORDS)) return LIT_DIRECTIVE;
    if (is_check_suffix(suffix.text)) return check;
    return capitals && !amid_prose && !is_among(word->text, PROSE_LABELS) ? check : NO_TOKEN;
}

// Looks through the rest of a comment for a directive, and marks where that starts.
static bool find_directive(Scan *s) {
    for (bool amid_prose = false; !at_line_end(s);) {
        if (!is_word_start(peek(s))) {
            amid_prose |= !is_one_of(peek(s), " \t/@");
            advance(s);
        } else if (amid_prose && is_lower(peek(s)) && peek(s) != 'e') {
            while (is_directive_part(peek(s))) advance(s);
        } else {
            Word word = {0};
            mark_end(s);
            if (read_directive_name(s, &word, amid_prose) != NO_TOKEN) return true;
            // FileCheck ignores the rest of a `COM:` line.
            if (is(&word, "COM")) return false;
            amid_prose = true;
        }
    }
    return false;
}

// From after `// `: a split marker with the rest of its line, or a dump header. More dashes than five
// only rule off prose.
static bool scan_rule(Scan *s) {
    bool dashes = peek(s) == '-';
    if (!accept_text(s, dashes ? "-----" : "*** ")) return false;
    if (dashes && peek(s) != '/') {
        if (peek(s) == '-') return false;
        mark_end(s);
        pass_spaces(s);
        if (at_line_end(s)) return send(s, SPLIT_MARKER);
        pass_line(s);
        return send_to_here(s, SPLIT_MARKER);
    }
    if (!(dashes ? accept_header_title(s) : accept_text(s, "IR Dump "))) return false;
    // Whatever a truncated dump left open ends before the header (note 11).
    if (!at_top_level(s)) {
        return s->valid[OPERATIONS_END] ? send_operations_end(s) : send_cut(s);
    }
    *s->state = (State){0};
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

static bool scan_comment(Scan *s, Gap gap, bool directives) {
    if (!accept_text(s, "//")) return false;
    bool in_dialect_body = directives && s->valid[SLASHES];
    if ((!in_dialect_body || at_margin(gap)) && accept(s, ' ') && (peek(s) == '-' || peek(s) == '*')) return scan_rule(s);
    mark_end(s);
    pass_spaces(s);
    if (in_dialect_body) {
        Word word = {0};
        while (accept(s, '/')) pass_spaces(s);
        if (read_directive_name(s, &word, false) != NO_TOKEN) return send(s, DIRECTIVE_START);
        return !line_is_balanced(s) && send(s, SLASHES);
    }
    return directives && find_directive(s) && send(s, DIRECTIVE_START);
}

static bool scan_directive_part(Scan *s) {
    if (s->valid[PATTERN_TEXT]) return scan_pattern(s);
    if (s->valid[CHECK_DIRECTIVE]) {
        Word word = {0};
        while (is_one_of(peek(s), " \t/")) skip(s);
        return send_to_here(s, read_directive_name(s, &word, false));
    }
    if (s->valid[SHELL_COMMAND]) {
        while (peek(s) == ' ' || peek(s) == '\t') skip(s);
        if (at_line_end(s)) return send_to_here(s, DIRECTIVE_END);
        pass_line(s);
        return send_to_here(s, SHELL_COMMAND);
    }
    while (!at_line_end(s)) {
        if (!s->valid[DIAGNOSTIC_MESSAGE] || !accept(s, '{')) {
            skip(s);
        } else if (accept(s, '{') && pass_double_braces(s, true)) {
            return send(s, DIAGNOSTIC_MESSAGE);
        }
    }
    return send_to_here(s, DIRECTIVE_END);
}

#endif
