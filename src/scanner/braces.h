// What a `{` in a custom body opens (note 3).

#ifndef MLIR_BRACES_H_
#define MLIR_BRACES_H_

#include "boundary.h"
#include "builtins.h"

typedef enum {
    OPENS_REGION,
    OPENS_REGION_OR_RECORD, // its first line starts with a plain word, which may as well name a field
    OPENS_LABELLED_REGION,
    OPENS_DICTIONARY,
    OPENS_DICTIONARY_OR_REGION, // its first line starts with `word =`
    OPENS_DICTIONARY_OR_SET,    // it starts with a word in quotes, which a key would not need
    OPENS_EMPTY_DICTIONARY,
    OPENS_GROUP,
} Opens;

static bool is_terminator(const Word *word) {
    Word lower = *word;
    char *text = lower.text + lower.dotted;
    if (is_upper(*text)) *text += 'a' - 'A';
    for (const char *rest = text; *rest; rest++) {
        if (strcmp(rest, "_terminator") == 0) return true;
    }
    return is_among(text, TERMINATORS);
}

// `{}` is a dictionary only when more of the operation follows on its line.
static Opens classify_empty_braces(Scan *s) {
    advance(s);
    pass_spaces(s);
    if (is_one_of(peek(s), ":%{(-") && !has(s, DEFINES_SYMBOL)) return OPENS_EMPTY_DICTIONARY;
    Word word = read_word(s);
    return is_among(word.text, OPERAND_CLAUSES) ? OPENS_EMPTY_DICTIONARY : OPENS_REGION;
}

// From after the word of `{ word`: whether `%x[` follows, as in a list of accesses. An operation with no
// prefix has that shape too, but only within an operation of its own dialect.
static bool is_access(Scan *s, const Word *word) {
    if (word->dotted || has(s, UNPREFIXED) || is_known_name(word) || is_terminator(word)) return false;
    return peek(s) == '%' && pass_name(s) && !pass_gap(s).slash && peek(s) == '[';
}

static Opens classify_braced_word(Scan *s, const Ahead *ahead) {
    const Word *word = &ahead->word;
    bool own_line = ahead->gap.newline;
    if (has(s, BEFORE_PAYLOAD) && word->dotted && is_one_of(ahead->next, "}\n")) return OPENS_GROUP;
    if (ahead->next == '\n') {
        Gap gap = pass_gap(s);
        if (peek(s) == '=' || peek(s) == ',') return OPENS_DICTIONARY;
        if (is_access(s, word)) return OPENS_GROUP;
        if (is_terminator(word) || (own_line && (word->dotted || is_known_name(word)))) return OPENS_REGION;
        if (own_line) return OPENS_REGION_OR_RECORD;
        if (!word->dotted || peek(s) == '}') return OPENS_DICTIONARY;
        // A deeper line goes on with an operation. Any other follows a half-typed key.
        return gap.indent > s->state->indent ? OPENS_REGION : OPENS_GROUP;
    }
    if (ahead->next == '=' && own_line) return OPENS_DICTIONARY_OR_REGION;
    if (ahead->next == '=' || ahead->next == ',') return OPENS_DICTIONARY;
    if (ahead->next == '}') {
        // A function's attributes come after the word `attributes`, so braces after its signature are its body.
        bool body = word->dotted && ahead->spaced && has(s, HAS_SIGNATURE) && s->valid[END];
        return body || is_terminator(word) ? OPENS_REGION : OPENS_DICTIONARY;
    }
    if (word->dotted || is_known_name(word)) return OPENS_REGION;
    if (!own_line || (ahead->next == ':' && !ahead->spaced)) return is_terminator(word) ? OPENS_REGION : OPENS_GROUP;
    if (is_access(s, word)) return OPENS_GROUP;
    // Lines that commas join are a list, as in `{ ro %a, \n wo %b }`.
    bool has_operands = ahead->next == '%' || ahead->next == '@' || is_terminator(word);
    int32_t last = 0;
    uint32_t depth = 0;
    for (uint32_t start = s->read; !at_line_end(s) && peek(s) != '/' && s->read - start < LOOKAHEAD_LIMIT;) {
        last = peek(s);
        has_operands |= last == '%';
        depth += (last == '(') - (last == ')');
        advance(s);
        pass_spaces(s);
    }
    if (last == ',' && depth == 0) return OPENS_GROUP;
    return has_operands ? OPENS_REGION : OPENS_REGION_OR_RECORD;
}

// The first line of a region may be half-typed.
static bool operation_on_next_line(Scan *s, const Ahead *first) {
    Gap gap = first->last_gap;
    if (!gap.newline) {
        for (uint32_t start = s->read; !at_line_end(s); advance(s)) {
            if (is_one_of(peek(s), "{}") || s->read - start > LOOKAHEAD_LIMIT) return false;
        }
        gap = pass_gap(s);
    }
    Ahead next = look_ahead(s, gap, true);
    if (next.kind == AHEAD_WORD) return is_plain_name(&next);
    return next.kind == AHEAD_RESULTS_AND_NAME || next.kind == AHEAD_STRING_AND_PAREN;
}

// Reads on from the end of the gap after the brace.
static Opens classify_braces_after(Scan *s, Gap gap) {
    Ahead ahead = look_ahead(s, gap, false);
    switch (ahead.kind) {
        case AHEAD_CLOSING_BRACE: return ahead.gap.newline ? OPENS_REGION : classify_empty_braces(s);
        case AHEAD_LABEL: return OPENS_LABELLED_REGION;
        case AHEAD_END_OF_INPUT:
        case AHEAD_RESULTS_AND_NAME:
        case AHEAD_RESULTS_AND_WORD:
        case AHEAD_STRING_AND_PAREN: return OPENS_REGION;
        case AHEAD_WORD: return classify_braced_word(s, &ahead);
        case AHEAD_STRING:
            if (ahead.string == STRING_WORD && is_one_of(ahead.next, ",}")) return OPENS_DICTIONARY_OR_SET;
            if (is_one_of(ahead.next, "=,}")) return OPENS_DICTIONARY;
            break;
        default:
            // --mlir-print-skip-regions
            if (!ahead.gap.blank && !ahead.values && accept_text(s, "...}")) return OPENS_REGION;
            break;
    }
    bool in_signature = has(s, DEFINES_SYMBOL) && s->valid[END] && (ahead.values == 1 && peek(s) != ',');
    if (ahead.gap.newline && (in_signature || operation_on_next_line(s, &ahead))) return OPENS_REGION;
    return ahead.kind == AHEAD_STRING && peek(s) == '}' ? OPENS_DICTIONARY : OPENS_GROUP;
}

// Reads on from just after the brace.
static Opens classify_braces(Scan *s) { return classify_braces_after(s, pass_gap(s)); }

// Whether the operation goes on to a region whose arguments its header must declare, from inside
// `depth` brackets.
static bool region_follows(Scan *s, uint32_t depth) {
    for (uint32_t start = s->read; s->read - start < LOOKAHEAD_LIMIT;) {
        Gap gap = pass_gap(s);
        int32_t c = peek(s);
        if (at_end(s) || (!depth && (c == '}' || (gap.newline && is_one_of(c, "%\"^"))))) return false;
        if (c == '"') {
            if (!pass_string(s)) return false;
        } else if (is_word_part(c)) {
            Word word = read_word(s);
            if (!depth && gap.newline && (word.dotted || is_known_name(&word)) && peek(s) != '(') return false;
            if (!depth && is(&word, "attributes") && !pass_gap(s).slash) depth += accept(s, '{');
        } else if (c == '{' && !depth) {
            advance(s);
            Opens opens = classify_braces(s);
            if (opens <= OPENS_LABELLED_REGION) return opens != OPENS_LABELLED_REGION;
            depth += opens != OPENS_EMPTY_DICTIONARY;
        } else {
            if (is_one_of(c, "([{")) depth++;
            if (is_one_of(c, ")]}") && depth) depth--;
            advance(s);
        }
    }
    return true;
}

// From within the first line of a region: whether the brace that closes it is indented less than its
// operation, and so belongs to an outer one.
static bool is_left_open(Scan *s) {
    uint32_t depth = 1;
    for (uint32_t start = s->read; s->read - start < LOOKAHEAD_LIMIT && !at_end(s);) {
        Gap gap = pass_gap(s);
        depth += (peek(s) == '{') - (peek(s) == '}');
        if (!depth) return gap.newline && gap.indent < s->state->indent;
        if (peek(s) == '"') pass_string(s);
        else advance(s);
    }
    return false;
}

// Reads on through braces that start as a dictionary does.
static Opens settle_dictionary(Scan *s, Opens opens) {
    Holds holds = classify_entries(s, opens == OPENS_DICTIONARY_OR_SET);
    if (opens == OPENS_DICTIONARY_OR_REGION && s->valid[END]) {
        if (holds == HOLDS_LINES || (holds == HOLDS_OTHER && operation_on_next_line(s, &(Ahead){0}))) return OPENS_REGION;
    }
    return holds == HOLDS_DICTIONARY ? OPENS_DICTIONARY : OPENS_GROUP;
}

// `before` is the gap before the brace.
static bool scan_opening_brace(Scan *s, Gap before) {
    mark_end(s);
    // This needs no look past the CHECK lines that often start a function's body.
    bool after_signature = has(s, IS_FUNCTION) && has(s, HAS_SIGNATURE) && s->valid[END];
    if (after_signature && before.blank && at_line_end(s)) return send_region_open(s);
    Gap after = pass_gap(s);
    Opens opens = classify_braces_after(s, after);
    if (opens == OPENS_REGION_OR_RECORD) opens = in_brackets(s) && !has(s, UNPREFIXED) ? OPENS_GROUP : OPENS_REGION;
    // As `!t{%size}` is typed, the lines below it would look like a region for a moment.
    bool half_typed = !before.blank && after.newline && after.indent && after.indent <= s->state->indent;
    if (opens == OPENS_REGION && half_typed && peek(s) != '}' && is_left_open(s)) opens = OPENS_GROUP;
    if (opens >= OPENS_DICTIONARY && opens <= OPENS_DICTIONARY_OR_SET) opens = settle_dictionary(s, opens);
    if (opens == OPENS_DICTIONARY || opens == OPENS_EMPTY_DICTIONARY) return false;
    return opens == OPENS_GROUP ? send(s, BRACE_GROUP_OPEN) : send_region_open(s);
}

#endif
