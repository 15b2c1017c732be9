// The pattern of a FileCheck directive. It is a fragment of code, so it is read a token at a time,
// with no structure, and text that gets no colour is skipped.

#ifndef MLIR_PATTERNS_H_
#define MLIR_PATTERNS_H_

#include "types.h"

// Each `read_` function here gives the token that it has read and marked, or this for plain text.
#define NO_TOKEN DIRECTIVE_END

static inline Token ending_here(Scan *s, Token token) {
    mark_end(s);
    return token;
}

// From after `[[`. A definition's regex may hold brackets of its own.
static Token read_variable(Scan *s) {
    Token token = peek(s) == '#' || peek(s) == '@' ? CHECK_NUMERIC : CHECK_VARIABLE;
    if (token == CHECK_VARIABLE && !is_word_start(peek(s)) && peek(s) != '$') return NO_TOKEN;
    for (uint32_t depth = 0; !at_line_end(s);) {
        int32_t c = peek(s);
        advance(s);
        if (c == ':' && token == CHECK_VARIABLE) token = CHECK_DEFINITION;
        if (c == '\\' && !at_line_end(s)) advance(s);
        if (c == '[') depth++;
        if (c == ']' && !depth--) return accept(s, ']') ? ending_here(s, token) : NO_TOKEN;
    }
    return NO_TOKEN;
}

// Of `[[[NAME]]`, the first bracket is text. The lexer is past it by the time that this is known,
// so it takes a hidden token to leave it out of the variable.
static Token read_square_brackets(Scan *s) {
    advance(s);
    if (peek(s) != '[') return NO_TOKEN;
    mark_end(s);
    advance(s);
    return peek(s) == '[' ? PATTERN_TEXT : read_variable(s);
}

// From after `{{`, marks the first `}}`, or with `greedy` the last.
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

// From after its quote, passes a string, unless it holds a bracket, which may start a variable or a regex.
static bool pass_plain_string(Scan *s) {
    while (!at_line_end(s) && peek(s) != '"' && peek(s) != '[' && peek(s) != '{') {
        if (accept(s, '\\') && peek(s) != '"' && peek(s) != '\\') continue;
        advance(s);
    }
    return accept(s, '"');
}

// A quote before a blank or punctuation ends a string that held a regex, as in `"{{.*}}", "a"`.
static Token read_pattern_string(Scan *s) {
    advance(s);
    if (is_one_of(peek(s), " ,:()]}>")) return NO_TOKEN;
    if (!pass_plain_string(s)) return NO_TOKEN;
    return ending_here(s, peek(s) == '(' ? PATTERN_OPERATION : PATTERN_STRING);
}

static inline bool is_hex_digit(int32_t c) { return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F'); }

// Passes the rest of a list of dimensions, such as `4x?x`.
static inline void pass_dimensions(Scan *s) {
    while (is_digit(peek(s)) || peek(s) == '?' || peek(s) == 'x') advance(s);
}

static Token read_pattern_number(Scan *s) {
    // `0xf32` is a dimension and a type, since LLVM prints hexadecimal digits in capitals.
    if (accept(s, '0') && accept(s, 'x') && !is_lower(peek(s))) {
        while (is_hex_digit(peek(s))) advance(s);
    }
    pass_dimensions(s);
    if (accept(s, '.')) {
        while (is_digit(peek(s))) advance(s);
        if ((accept(s, 'e') || accept(s, 'E')) && !accept(s, '+')) accept(s, '-');
        while (is_digit(peek(s))) advance(s);
    }
    return ending_here(s, PATTERN_NUMBER);
}

// A sigil belongs to the variable or the regex that stands for its name, as in `%[[X]]`.
static Token read_sigil_name(Scan *s) {
    int32_t sigil = peek(s);
    advance(s);
    if (sigil == '@' && accept(s, '"')) return pass_plain_string(s) ? ending_here(s, PATTERN_SYMBOL) : NO_TOKEN;
    if (!is_word_part(peek(s)) && peek(s) != '[' && peek(s) != '{') return NO_TOKEN;
    bool result_number = sigil == '#' && is_digit(peek(s));
    while (is_word_part(peek(s)) || (peek(s) == '-' && sigil == '%')) advance(s);
    mark_end(s);
    switch (sigil) {
        case '%': return PATTERN_VALUE;
        case '^': return PATTERN_BLOCK;
        case '@': return PATTERN_SYMBOL;
        case '!': return PATTERN_TYPE;
        default: return result_number ? PATTERN_NUMBER : PATTERN_ATTRIBUTE;
    }
}

// A word before `<`. `before` is as in `scan_pattern`.
static Token classify_pattern_keyword(const Word *word, int32_t before) {
    if (is_shaped_keyword(word)) return PATTERN_BUILTIN_TYPE;
    if (is_among(word->text, "dense array sparse dense_resource opaque ")) return PATTERN_CONSTANT;
    if (is_one_of(before, ":>") && !is_attribute_keyword(word)) return PATTERN_TYPE;
    return word->dotted ? PATTERN_OPERATION : PATTERN_ATTRIBUTE;
}

// A word within a dialect's type.
static Token classify_type_word(Scan *s, const Word *word) {
    bool spaced = pass_spaces(s), angled = peek(s) == '<';
    switch (role_in_type(s, word, spaced)) {
        case ROLE_KEY: return PATTERN_ATTRIBUTE;
        case ROLE_TYPE: return is_shaped_keyword(word) ? PATTERN_BUILTIN_TYPE : PATTERN_TYPE;
        default: return angled ? PATTERN_ATTRIBUTE : PATTERN_KEYWORD;
    }
}

// `before` is as in `scan_pattern`.
static Token read_pattern_word(Scan *s, int32_t before) {
    // The `x` of `{{.*}}x4xf32`, `[4]xf32` or `4 x i8` belongs to the dimensions.
    bool starts_with_x = accept(s, 'x');
    if (starts_with_x) {
        if (is_digit(peek(s)) || peek(s) == '?') pass_dimensions(s);
        mark_end(s);
        if (is_one_of(peek(s), "[{!") || (peek(s) == ' ' && s->state->type_depth)) return PATTERN_NUMBER;
    }
    Word word = read_word(s);
    if (!word.dotted && is_scalar_type(&word)) {
        return starts_with_x ? PATTERN_NUMBER : ending_here(s, PATTERN_BUILTIN_TYPE);
    }
    if (starts_with_x && is_shaped_keyword(&word)) return PATTERN_NUMBER;
    mark_end(s);
    if (s->state->type_depth) return classify_type_word(s, &word);
    if (peek(s) == '<') return classify_pattern_keyword(&word, before);
    bool spaced = pass_spaces(s);
    int32_t next = peek(s);
    if (next == '=') return PATTERN_ATTRIBUTE;
    if (word.dotted) return !spaced && is_one_of(next, ",}>") ? PATTERN_ATTRIBUTE : PATTERN_OPERATION;
    if (!starts_with_x) {
        if (is_known_name(&word) || is_among(word.text, FUNCTION)) return PATTERN_OPERATION;
        if (is_among(word.text, "true false unit ")) return PATTERN_CONSTANT;
        if (is_shaped_keyword(&word) && next == '{') return PATTERN_BUILTIN_TYPE;
    }
    // The variables of an affine map, as LLVM prints them.
    if (is_one_of(word.text[0], "ds") && is_digit(word.text[1]) && word.length <= 3) return PATTERN_VALUE;
    // Some dialects print `%x = add %y`, with no prefix.
    if (before == '=' && spaced && is_one_of(next, "%@<")) return PATTERN_OPERATION;
    // Some tests check prose. A word is code once the pattern has had code, or if code follows it.
    return s->state->has_code || is_one_of(next, "(%@^!") ? PATTERN_KEYWORD : NO_TOKEN;
}

static bool send_pattern_token(Scan *s, Token token) {
    State *state = s->state;
    state->has_code |= token != PATTERN_TEXT && token != CHECK_REGEX && token != PATTERN_NUMBER;
    if (token == PATTERN_TYPE && peek(s) == '<' && !state->type_depth) state->type_depth = 1;
    return send(s, token);
}

// Follows the angle brackets of a dialect's type.
static void count_angle(State *state, int32_t c, int32_t before) {
    if (c == '<' && state->type_depth < UINT8_MAX) state->type_depth++;
    if (c == '>' && before != '-' && --state->type_depth <= 1) state->type_depth = 0;
}

// Sends the next token of a pattern, or the end of the directive.
static bool scan_pattern(Scan *s) {
    bool literal = !s->valid[CHECK_VARIABLE];
    // The last character that was skipped, blanks aside.
    int32_t before = 0;
    while (!at_line_end(s)) {
        int32_t c = peek(s);
        Token token = NO_TOKEN;
        if (c == ' ') {
            skip(s);
            continue;
        }
        if (is_word_start(c)) {
            token = read_pattern_word(s, before);
        } else if (is_digit(c) || c == '?') {
            token = read_pattern_number(s);
        } else if (c == '[' && !literal) {
            token = read_square_brackets(s);
        } else if (c == '{' && !literal) {
            advance(s);
            if (accept(s, '{') && pass_double_braces(s, false)) token = CHECK_REGEX;
        } else if (c == '%' || c == '@' || c == '#' || c == '!' || c == '^') {
            token = read_sigil_name(s);
        } else if (c == '-') {
            advance(s);
            if (is_digit(peek(s))) token = read_pattern_number(s);
        } else if (c == '"') {
            token = read_pattern_string(s);
        } else {
            if (s->state->type_depth) count_angle(s->state, c, before);
            skip(s);
        }
        if (token != NO_TOKEN) return send_pattern_token(s, token);
        // Plain text that was read would become part of the next token. Skipping a character drops
        // it; if the next cannot be skipped, a hidden token takes the text.
        if (s->read && !at_line_end(s)) {
            if (!is_one_of(peek(s), " ()<>=,:]}")) return send_to_here(s, PATTERN_TEXT);
            s->read = 0;
        }
        before = c;
    }
    s->state->has_code = s->state->type_depth = 0;
    return send_to_here(s, DIRECTIVE_END);
}

#endif
