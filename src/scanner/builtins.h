// Whether text in a custom body is a builtin type or attribute, or only starts like one.

#ifndef MLIR_BUILTINS_H_
#define MLIR_BUILTINS_H_

#include "text.h"

static bool is_scalar_type(const Word *word) {
    const char *text = word->text;
    if (text[0] == 'f' && is_one_of(text[1], "468") && text[2] == 'E') return true;
    if (text[0] == 's' || text[0] == 'u') text++;
    if (*text++ != 'i' || !is_digit(*text)) {
        return word->length <= 5 && is_one_of(word->text[0], "fibtnm") &&
               is_among(word->text, "f32 index f16 f64 bf16 tf32 f80 f128 none token mxi8 ");
    }
    while (is_digit(*text)) text++;
    return !*text;
}

static bool is_shaped_keyword(const Word *word) {
    return is(word, "tensor") || is(word, "memref") || is(word, "vector") || is(word, "complex") || is(word, "tuple");
}

static bool is_attribute_keyword(const Word *word) {
    return is_one_of(word->text[0], "adso") &&
           is_among(word->text, "dense array affine_map affine_set strided sparse dense_resource opaque ");
}

// From a `<` to its match. Within parentheses, as in an affine set, `<` and `>` are no brackets.
static bool pass_angles(Scan *s) {
    uint32_t depth = 0, start = s->read;
    do {
        pass_gap(s);
        int32_t c = peek(s);
        if (at_end(s) || s->read - start > LOOKAHEAD_LIMIT) return false;
        advance(s);
        if (c == '"' && !pass_string_tail(s, LOOKAHEAD_LIMIT)) return false;
        if (c == '(' && !pass_paren_tail(s)) return false;
        if (c == '-') accept(s, '>');
        depth += (c == '<') - (c == '>');
    } while (depth);
    return true;
}

// UNSURE is for text that is broken, or too long to read: it counts as builtin, so that the
// parser reports what is wrong with it.
typedef enum { BUILTIN, FOREIGN, UNSURE } Verdict;

static inline Verdict passed(bool whole) { return whole ? BUILTIN : UNSURE; }

static Verdict pass_number(Scan *s) {
    Word word = read_word(s);
    if (word.dotted && is_one_of(peek(s), "+-")) {
        advance(s);
        read_word(s);
    }
    for (uint32_t i = word.text[0] == '0' ? 2 : 0; i < word.length; i++) {
        if (word.text[i] == 'x') return FOREIGN;
    }
    return BUILTIN;
}

// Passes an attribute that is no array or dictionary, without any `: type`.
static Verdict pass_simple_attribute(Scan *s) {
    if (accept(s, '-')) pass_gap(s);
    int32_t c = peek(s);
    if (is_digit(c)) return pass_number(s);
    if (c == '"') return passed(pass_string(s));
    if (c == '@') return passed(pass_symbol(s));
    if (c == '#' || c == '!') return passed(pass_name(s) && (peek(s) != '<' || pass_angles(s)));
    if (accept(s, '(')) {
        if (!pass_paren_tail(s)) return UNSURE;
        pass_gap(s);
        return accept_text(s, "->") ? UNSURE : FOREIGN;
    }
    if (!is_word_start(c)) return at_end(s) || is_one_of(c, ",]}") || accept_text(s, "<<") ? UNSURE : FOREIGN;
    Word word = read_word(s);
    if (is_scalar_type(&word) || is_among(word.text, "true false unit ")) return BUILTIN;
    pass_spaces(s);
    if (is(&word, "loc") && accept(s, '(')) return passed(pass_paren_tail(s));
    if (is(&word, "distinct") && peek(s) == '[') return UNSURE;
    bool keyword = is_shaped_keyword(&word) || is_attribute_keyword(&word);
    return keyword && peek(s) == '<' ? passed(pass_angles(s)) : FOREIGN;
}

typedef enum {
    HOLDS_DICTIONARY,
    HOLDS_STRINGS, // only keys in quotes, as `{"a", "b"}` does
    HOLDS_LINES,   // no comma parts its first entry from the next line
    HOLDS_OTHER,
} Holds;

// From after the first key in braces: whether they hold a dictionary, as `{stride = [1, 1]}` does,
// and `{kind = add}`, `{"size" = %n}` and `{a = 1,}` do not.
static Holds classify_entries(Scan *s, bool only_strings) {
    enum { KEY, AFTER_KEY, VALUE, AFTER_VALUE } expected = AFTER_KEY;
    bool after_comma = false, is_first = true;
    uint64_t in_array = 0; // a bit for each open bracket, the innermost lowest
    for (uint32_t depth = 1, start = s->read; depth && depth < 64 && s->read - start < LOOKAHEAD_LIMIT;) {
        Gap gap = pass_gap(s);
        int32_t c = peek(s);
        if (at_end(s)) break;
        if (c == ((in_array & 1) ? ']' : '}')) {
            if (after_comma) return HOLDS_OTHER;
            advance(s);
            depth--;
            in_array >>= 1;
            expected = AFTER_VALUE;
        } else if (expected == KEY) {
            if (c == '"' ? !pass_string(s) : !is_word_start(c) || !read_word(s).length) return HOLDS_OTHER;
            only_strings &= c == '"';
            expected = AFTER_KEY;
        } else if (expected != VALUE) {
            bool starts_line = gap.newline && gap.indent > s->state->indent && (is_word_start(c) || is_one_of(c, "%\"^"));
            if (starts_line && is_first && depth == 1) return HOLDS_LINES;
            is_first &= c != ',' || depth > 1;
            only_strings &= c == ',';
            advance(s);
            if (c == ':' && expected == AFTER_VALUE) accept(s, ':');
            else if (c != ',' && !(c == '=' && expected == AFTER_KEY)) return HOLDS_OTHER;
            expected = c == ',' && !(in_array & 1) ? KEY : VALUE;
        } else if (c == '[' || c == '{') {
            advance(s);
            if (peek(s) == ':') break;
            depth++;
            in_array = in_array << 1 | (c == '[');
            expected = c == '[' ? VALUE : KEY;
        } else {
            Verdict verdict = pass_simple_attribute(s);
            if (verdict != BUILTIN) return verdict == UNSURE ? HOLDS_DICTIONARY : HOLDS_OTHER;
            expected = AFTER_VALUE;
        }
        after_comma = c == ',' && expected == KEY;
    }
    return only_strings ? HOLDS_STRINGS : HOLDS_DICTIONARY;
}

static bool starts_type(Scan *s, Word *word) {
    if (is_one_of(peek(s), "!(<")) return true;
    *word = read_word(s);
    pass_spaces(s);
    return is_scalar_type(word) || (is_shaped_keyword(word) && peek(s) == '<');
}

// From after `keyword<`: whether builtin syntax follows. Dialects that drop their prefix have
// types of the same names, such as `array<4 x l8>` and `vector<uint<1>, 2>`.
static bool has_builtin_parameters(Scan *s, const Word *keyword) {
    pass_gap(s);
    Word word = {0};
    if (is(keyword, "vector")) {
        bool shaped = false, spaced = false;
        while (is_digit(peek(s)) || is_one_of(peek(s), "[]?x")) {
            shaped = true;
            advance(s);
            spaced |= pass_spaces(s);
        }
        if (shaped && !spaced) return true;
        return starts_type(s, &word) && peek(s) != ',';
    }
    if (is(keyword, "array")) {
        if (peek(s) == '!' && pass_name(s)) pass_spaces(s);
        else if (!starts_type(s, &word)) return false;
        return peek(s) == ':' || peek(s) == '>';
    }
    if (is(keyword, "tuple") || is(keyword, "complex")) return peek(s) == '>' || starts_type(s, &word);
    if (is(keyword, "dense") || is(keyword, "sparse")) {
        return !is_word_start(peek(s)) || starts_type(s, &word) || is_among(word.text, "true false ");
    }
    if (is(keyword, "strided")) return peek(s) == '[';
    if (is(keyword, "opaque")) return pass_string(s) && !pass_gap(s).slash && peek(s) == ',';
    return true;
}

static bool starts_location(Scan *s) {
    pass_gap(s);
    if (peek(s) == '"' || peek(s) == '#') return true;
    Word word = read_word(s);
    return is_among(word.text, "unknown callsite fused ");
}

#endif
