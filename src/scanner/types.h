// Types that have no `!dialect.` prefix, and the other words within a dialect's type (note 13).

#ifndef MLIR_TYPES_H_
#define MLIR_TYPES_H_

#include "boundary.h"
#include "builtins.h"

// What a word within a type is. A builtin type is ROLE_OTHER, since the main lexer knows it.
typedef enum { ROLE_OTHER, ROLE_TYPE, ROLE_KEY } Role;

// A word like `i8`, before a colon, is no key: `!quant.uniform<i8:f32, 0.5>`.
static bool is_number_type(const Word *word) {
    return (word->text[0] == 'u' && is_digit(word->text[1])) ||
           (is_scalar_type(word) && !is_among(word->text, "index none token "));
}

// From after the word and the blanks that follow it.
static Role role_in_type(Scan *s, const Word *word, bool spaced) {
    int32_t next = peek(s);
    if (next == '=') return ROLE_KEY;
    if (next != '<' && is_among(word->text, TYPE_FLAGS)) return ROLE_OTHER;
    if (next == ':' && !is_number_type(word)) return ROLE_KEY;
    if (is_word_start(next)) {
        // The first word of `data flip: uint<8>` is the key, and that of `input a: i1` is not.
        Word flag = read_word(s);
        pass_spaces(s);
        return peek(s) == ':' && is_among(flag.text, TYPE_FLAGS) ? ROLE_KEY : ROLE_OTHER;
    }
    if (is_scalar_type(word) || is_among(word->text, "true false ")) return ROLE_OTHER;
    if (next == '<') return is_attribute_keyword(word) && !is_among(word->text, "array opaque ") ? ROLE_OTHER : ROLE_TYPE;
    // Cases of an enumeration have capitals, as in `!spirv.ptr<f32, Uniform>`.
    if (is_upper(word->text[0]) || is_digit(next) || is_one_of(next, "\"@#!%")) return ROLE_OTHER;
    return next == '(' && !spaced ? ROLE_OTHER : ROLE_TYPE;
}

// Whether the word is the end of a shape and its element, as in `[4]xf32`.
static bool ends_shape(const Word *word, int32_t next) {
    if (word->text[0] != 'x') return false;
    if (word->length == 1) return next == '!' || next == '?';
    Word element = {0};
    memcpy(element.text, word->text + 1, word->length - 1);
    return is_scalar_type(&element) || (is_digit(element.text[0]) && strcmp(element.text + strlen(element.text) - 1, "x") == 0);
}

// From a size: whether it starts a shape that the main lexer would not see, such as `4 x`, `*x` or `0xf32`.
static bool starts_loose_shape(Scan *s) {
    int32_t first = peek(s);
    do advance(s);
    while (is_digit(peek(s)));
    bool spaced = pass_spaces(s);
    if (peek(s) != 'x') return false;
    if (first == '*') return true;
    if (!spaced && first != '0') return false;
    Word word = read_word(s);
    return (spaced && word.length == 1) || ends_shape(&word, peek(s));
}

// From an `=`: whether a bare word follows. It is a value and no type, as in `padding = zero`.
static bool plain_value_follows(Scan *s) {
    advance(s);
    pass_spaces(s);
    if (!is_word_start(peek(s))) return false;
    Word word = read_word(s);
    return role_in_type(s, &word, pass_spaces(s)) == ROLE_TYPE && peek(s) != '<';
}

// Within the `<...>` of a dialect's type or attribute. Goes on from `look_ahead`.
static bool scan_dialect_item(Scan *s, const Ahead *ahead, int32_t first) {
    bool in_type = s->valid[AT_DIMENSIONS];
    const Word *word = &ahead->word;
    if (ahead->kind != AHEAD_WORD) {
        if (!in_type) return false;
        if (first == '=') return s->valid[AT_PLAIN_VALUE] && plain_value_follows(s) && send(s, AT_PLAIN_VALUE);
        return (is_digit(first) || first == '?' || first == '*') && starts_loose_shape(s) && send(s, AT_DIMENSIONS);
    }
    if (!in_type) {
        if (ahead->next == '<') return is_shaped_keyword(word) && send(s, AT_TYPE_NAME);
        return !ahead->spaced && accept(s, ':') && peek(s) == ' ' && !is_scalar_type(word) && send(s, AT_KEY);
    }
    // The size may also come last, as in `!cir.array<!s32i x 4>`.
    bool is_shape = ahead->gap.blank ? is(word, "x") && is_digit(ahead->next) : ends_shape(word, ahead->next);
    if (is_shape) return send(s, AT_DIMENSIONS);
    Role role = role_in_type(s, word, ahead->spaced);
    return role != ROLE_OTHER && send(s, role == ROLE_TYPE ? AT_TYPE_NAME : AT_KEY);
}

// From within angle brackets: whether they close on this line and hold no value, as a type's do.
static bool closes_as_type(Scan *s) {
    for (uint32_t depth = 1, start = s->read; depth;) {
        int32_t c = peek(s);
        if (c == '%' || at_end(s) || s->read - start > LOOKAHEAD_LIMIT) return false;
        // A type may be wrapped after a comma or a bracket.
        if (at_line_end(s)) return true;
        advance(s);
        if (c == '-') accept(s, '>');
        depth += (c == '<') - (c == '>');
    }
    return true;
}

// From after the `<` of `word<`: whether a shape or a type comes first, as in `tile<4xf32>` and `ptr<f32>`,
// and not a flag or a number, as in `fastmath<fast>`.
static bool has_type_parameters(Scan *s) {
    for (uint32_t depth = 0; depth < 8; depth++) {
        if (peek(s) == '!') return true;
        if (is_digit(peek(s)) || peek(s) == '?') {
            bool zero = peek(s) == '0';
            do advance(s);
            while (is_digit(peek(s)));
            pass_spaces(s);
            return !zero && peek(s) == 'x';
        }
        bool record = accept(s, '{');
        if (!is_word_start(peek(s))) return false;
        Word word = read_word(s);
        if (record) return peek(s) == ':';
        if (!accept(s, '<')) return is_number_type(&word) && peek(s) == '>';
    }
    return false;
}

// In a custom body, from after a word that is no builtin keyword: whether it names a type.
static bool names_type(Scan *s, const Ahead *ahead) {
    bool is_due = has(s, TYPE_IS_DUE) || s->valid[AT_FUNCTION_TYPE];
    if (ahead->next != '<' || (ahead->spaced && !is_due)) return is_due;
    advance(s);
    return (is_due || has(s, STRIPS_TYPES) || has_type_parameters(s)) && closes_as_type(s);
}

static inline bool send_type_name(Scan *s) {
    clear(s, TYPE_IS_DUE);
    return send(s, AT_TYPE_NAME);
}

// In a custom body, from after a `:` or the like and its blanks: marks it if a type without a prefix follows.
// A word with no `<...>` counts only if `may_be_bare`, since `mode: fast` has that shape too.
static bool scan_type_link(Scan *s, bool may_be_bare) {
    if (!s->valid[AT_TYPES] || !is_lower(peek(s))) return false;
    Word word = read_word(s);
    if (peek(s) == '<') {
        if (is_shaped_keyword(&word) || is_attribute_keyword(&word)) return false;
        advance(s);
        if (!closes_as_type(s)) return false;
    } else {
        if (!may_be_bare || word.length < 2 || is_scalar_type(&word) || is_shaped_keyword(&word)) return false;
        if (is_among(word.text, CLAUSES "true false unit loc ") || is_attribute_keyword(&word)) return false;
        bool spaced = pass_spaces(s);
        if (is_word_start(peek(s))) {
            if (!is_among(read_word(s).text, CLAUSES "loc ")) return false;
        } else if (!at_line_end(s) && !is_one_of(peek(s), spaced ? ",)-{}/" : ",)")) {
            return false;
        }
    }
    set(s, STRIPS_TYPES | TYPE_IS_DUE);
    return send(s, AT_TYPES);
}

#endif
