// What the next item of a custom body is, where its first token does not tell.

#ifndef MLIR_BODY_H_
#define MLIR_BODY_H_

#include "braces.h"
#include "logs.h"
#include "types.h"

// The last `loc(...)` of an operation is its location; any other is part of its body.
static bool scan_location(Scan *s, bool outside_brackets) {
    if (!accept(s, '(') || !starts_location(s)) return send(s, AT_PLAIN_TOKEN);
    if (!outside_brackets) return false;
    uint32_t start = s->read;
    if (!pass_paren_tail(s)) return s->read - start > LOOKAHEAD_LIMIT && send(s, AT_TRAILING_LOCATION);
    Ahead ahead = look_ahead(s, pass_gap(s), false);
    return (ends_operation(s, &ahead) || message_follows(s, &ahead)) && send(s, AT_TRAILING_LOCATION);
}

// From the `(` after a word or the operation's name: whether it is as in `outs(%a : T) {`, and so
// holds operands and not the region's arguments.
static bool is_clause(Scan *s) {
    advance(s);
    pass_gap(s);
    if (peek(s) != '%' || !pass_name(s)) return false;
    pass_spaces(s);
    return peek(s) == ':' && pass_paren_tail(s) && !pass_gap(s).slash && peek(s) == '{';
}

// Whether a dotted word names an operation, as in `applies acme.add`. In brackets it is rather a key.
static bool names_operation(const Scan *s, const Ahead *ahead) {
    if (ahead->word.text[0] != '.' || !(s->valid[END] || has(s, BEFORE_PAYLOAD))) return false;
    // `model.py:3:4` is a pretty location.
    return !is_one_of(ahead->next, "=<") && (ahead->spaced || !(is_one_of(peek(s), ":/-\\")));
}

// From the `(` after a word.
static bool scan_clause_word(Scan *s, const Word *word) {
    if (has(s, HAS_ATTRIBUTIONS) && is_among(word->text, ATTRIBUTIONS)) set(s, BEFORE_SIGNATURE);
    else if (is_clause(s)) set(s, IN_CLAUSE);
    else return false;
    return send(s, AT_PLAIN_TOKEN);
}

// Marks a word that is no builtin keyword, if it is more than a word.
static bool scan_word(Scan *s, const Ahead *ahead) {
    const Word *word = &ahead->word;
    if (is_scalar_type(word)) return false;
    if (ahead->next == '<' || has(s, TYPE_IS_DUE) || s->valid[AT_FUNCTION_TYPE]) return names_type(s, ahead) && send_type_name(s);
    if (ahead->next == '(') return scan_clause_word(s, word);
    if (word->dotted) {
        if (!names_operation(s, ahead)) return false;
        clear(s, BEFORE_PAYLOAD);
        return send(s, AT_NAME);
    }
    // The name of a port or a parameter touches its colon, as in `out sum: i8`.
    if (ahead->next == ':' && !ahead->spaced) return accept(s, ':') && peek(s) == ' ' && send(s, AT_NAME);
    if (ahead->next == '%' && is(word, "as")) return region_follows(s, in_brackets(s)) && send(s, AT_NAME);
    return has(s, STRIPS_TYPES) && is_among(word->text, CONVERSIONS) && scan_type_link(s, true);
}

// Marks a builtin keyword that is an ordinary word here.
static bool scan_keyword(Scan *s, const Ahead *ahead) {
    const Word *word = &ahead->word;
    if (is(word, "tensor") && ahead->next == '<') return false;
    if (is(word, "index") || is(word, "none") || is(word, "token")) {
        bool key = ahead->next == '=' && !is(word, "index");
        bool flag = is(word, "none") && is_one_of(ahead->next, ">|");
        return (key || flag || (!ahead->spaced && ahead->next == '(')) && send(s, AT_PLAIN_TOKEN);
    }
    bool angled = is_shaped_keyword(word) || is_attribute_keyword(word);
    if (!angled && !is(word, "loc") && !is(word, "attributes")) return scan_word(s, ahead);
    pass_gap(s);
    if (is(word, "loc")) return scan_location(s, s->valid[AT_TRAILING_LOCATION]);
    if (!angled) return peek(s) != '{' && send(s, AT_PLAIN_TOKEN);
    if (!accept(s, '<')) return s->valid[AT_FUNCTION_TYPE] ? send_type_name(s) : send(s, AT_PLAIN_TOKEN);
    if (has_builtin_parameters(s, word)) return false;
    bool is_type = is_shaped_keyword(word) || is(word, "array") || s->valid[AT_FUNCTION_TYPE];
    return is_type && closes_as_type(s) ? send_type_name(s) : send(s, AT_PLAIN_TOKEN);
}

// Marks `%i = ...`, `%i in ...`, `%a as %b` and `%a -> %b`, where they declare a region's argument.
static bool scan_binding(Scan *s, const Ahead *ahead) {
    uint32_t depth = in_brackets(s);
    if (ahead->values != 1) return false;
    if (ahead->kind == AHEAD_VALUE) {
        if (peek(s) == '#' && pass_name(s)) pass_spaces(s);
        Word word = is_lower(peek(s)) ? read_word(s) : (Word){0};
        bool rebinds = is(&word, "as") || (depth && accept_text(s, "->"));
        pass_spaces(s);
        bool binds = rebinds ? peek(s) == '%' : !depth && is(&word, "in") && is_one_of(peek(s), "%(");
        if (!binds) return false;
    } else if (ahead->kind != AHEAD_ASSIGNMENT && ahead->kind != AHEAD_RESULTS_AND_WORD) {
        return false;
    }
    return region_follows(s, depth) && send(s, AT_NAME);
}

// From after the `)` of a list of values: `= (...)`, `in (...)` and `: i32 = (...)` give their bounds.
static bool bounds_follow(Scan *s) {
    pass_gap(s);
    if (accept(s, ':')) {
        pass_spaces(s);
        read_word(s);
        pass_gap(s);
    }
    if (!accept(s, '=') && !accept_text(s, "in")) return false;
    pass_gap(s);
    return peek(s) == '(' && region_follows(s, 0);
}

// From after a `(`: whether it declares the arguments of a region. LLVM prints those as `%a: T`,
// and operands as `%a : T`.
static bool declares_arguments(Scan *s) {
    uint32_t start = s->read;
    pass_gap(s);
    if (peek(s) != '%' || !pass_name(s)) return false;
    bool touching = !pass_spaces(s);
    if (!accept(s, ':')) {
        while (accept(s, ',') && !pass_gap(s).slash && peek(s) == '%' && pass_name(s)) pass_spaces(s);
        return s->read - start < LOOKAHEAD_LIMIT && accept(s, ')') && bounds_follow(s);
    }
    if (has(s, DEFINES_SYMBOL) || (touching && peek(s) == ' ')) return region_follows(s, 1);
    if (!pass_paren_tail(s)) return false;
    pass_gap(s);
    return peek(s) == '=' ? bounds_follow(s) : !has(s, IN_CLAUSE) && peek(s) == '{' && region_follows(s, 0);
}

static bool scan_opening_paren(Scan *s) {
    advance(s);
    if (s->valid[AT_FUNCTION_TYPE]) {
        clear(s, TYPE_IS_DUE);
        return pass_paren_tail(s) && !pass_gap(s).slash && accept_text(s, "->") && send(s, AT_FUNCTION_TYPE);
    }
    mark_end(s);
    if (has(s, BEFORE_SIGNATURE) && s->valid[END]) {
        clear(s, BEFORE_SIGNATURE);
        set(s, HAS_SIGNATURE);
        return send(s, ARGUMENT_LIST_OPEN);
    }
    return declares_arguments(s) && send(s, ARGUMENT_LIST_OPEN);
}

// Marks the `<` of `%a < %b` or `%a <- %b` and the `>` of `%a >= 0`, which are no brackets.
static bool scan_comparison(Scan *s, Gap gap) {
    bool less = peek(s) == '<';
    advance(s);
    if (!less && s->valid[END]) return send(s, AT_PLAIN_TOKEN);
    if (!gap.blank || gap.newline) return false;
    if (accept(s, less ? '-' : '=')) return !(less && is_digit(peek(s))) && send(s, AT_PLAIN_TOKEN);
    if (!pass_spaces(s) || (peek(s) != '%' && !is_digit(peek(s)))) return false;
    if (!less) return send(s, AT_PLAIN_TOKEN);
    // A bracket would close before any other, or leave its line with a comma.
    int32_t last = 0;
    for (uint32_t start = s->read; !at_line_end(s) && !is_one_of(peek(s), ":{)]"); pass_spaces(s)) {
        if (last != '-' && accept(s, '>') && peek(s) != '=') return false;
        if (is_one_of(peek(s), "([") || s->read - start > LOOKAHEAD_LIMIT) return false;
        last = peek(s);
        advance(s);
    }
    return last != ',' && send(s, AT_PLAIN_TOKEN);
}

static bool scan_symbol_name(Scan *s) {
    if (!has(s, BEFORE_SYMBOL) || !pass_symbol(s)) return false;
    mark_end(s);
    clear(s, BEFORE_SYMBOL);
    pass_gap(s);
    if (has(s, DEFINES_SYMBOL) && (peek(s) == '(' || peek(s) == '<')) set(s, BEFORE_SIGNATURE);
    return send(s, SYMBOL_NAME);
}

// From after a `,`, `:`, `=` or `->`, which starts with `first`, and the blanks that follow it.
static bool scan_after_connector(Scan *s, Gap before, int32_t first) {
    if (first == '=' || (first == ',' && !has(s, STRIPS_TYPES))) return false;
    // `-> (d0, d1)` is rather a permutation.
    bool is_list = accept(s, '(');
    return scan_type_link(s, first == ':' ? before.blank : !is_list);
}

// Passes a `,`, `:`, `=` or `->`, and the blanks that follow it.
static bool pass_connector(Scan *s) {
    bool arrow = peek(s) == '-';
    advance(s);
    if (arrow && !accept(s, '>')) return false;
    pass_spaces(s);
    return true;
}

// Whether a string and a parenthesis are an operation that this one wraps, as in `wraps "acme.add"(%a)`.
// Right after the name it is rather a function that is called.
static bool is_wrapped_operation(Scan *s, const Ahead *ahead) {
    bool is_name = ahead->kind == AHEAD_STRING_AND_PAREN && ahead->string == STRING_DOTTED_NAME;
    return is_name && is_one_of(ahead->next, "%)\n") && !has(s, STRING_FIRST) && has_generic_tail(s);
}

// Goes on from `look_ahead`, once it is settled that the operation does.
static bool scan_item(Scan *s, const Ahead *ahead, int32_t first) {
    switch (first) {
        case '{': return ahead->kind == AHEAD_OPENING_BRACE && s->valid[BRACE_GROUP_OPEN] && scan_opening_brace(s, ahead->gap);
        case '%': return s->valid[AT_NAME] && scan_binding(s, ahead);
        case '(': return scan_opening_paren(s);
        case '"': return is_wrapped_operation(s, ahead) && send(s, AT_NAME);
        case ',':
        case ':':
        case '-': return (first != ',' || has(s, STRIPS_TYPES)) && pass_connector(s) && scan_after_connector(s, ahead->gap, first);
        case '@': return scan_symbol_name(s);
        case '<':
        case '>': return scan_comparison(s, ahead->gap);
        default: return ahead->kind == AHEAD_WORD && scan_keyword(s, ahead);
    }
}

#endif
