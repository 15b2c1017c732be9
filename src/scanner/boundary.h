// Where an operation ends (note 2). docs/tree.md states these rules for users.

#ifndef MLIR_BOUNDARY_H_
#define MLIR_BOUNDARY_H_

#include "text.h"

typedef enum {
    AHEAD_OTHER,
    AHEAD_END_OF_INPUT,
    AHEAD_CLOSING_BRACE,
    AHEAD_OPENING_BRACE,
    AHEAD_METADATA,         // {-#
    AHEAD_LABEL,            // ^name:
    AHEAD_ALIAS_DEFINITION, // #name =
    AHEAD_VALUE,            // %x, with no `=` after it
    AHEAD_ASSIGNMENT,       // %x =, with no name after it
    AHEAD_RESULTS_AND_WORD, // %x = word
    AHEAD_RESULTS_AND_NAME, // %x = dotted.name, or %x = "name"(
    AHEAD_STRING,
    AHEAD_STRING_AND_PAREN, // "name"(
    AHEAD_WORD,
} AheadKind;

// The start of the text after a gap. The lexer is left at `next`.
typedef struct {
    AheadKind kind;
    Gap gap;
    Word word;
    uint32_t values;
    enum { STRING_OTHER, STRING_WORD, STRING_DOTTED_NAME } string; // what its string holds
    Gap last_gap; // after the last value or name, or after the `=`
    bool spaced;  // blanks come before `next`
    int32_t next; // the first character that was not needed; a newline for any end of line
} Ahead;

// Looking for `=` after each value of a long operand list would be quadratic.
enum { MOST_RESULTS_MID_LINE = 4, MOST_RESULTS_IN_LIST = 64 };

static inline void note_next(Scan *s, Ahead *ahead) {
    ahead->spaced = pass_spaces(s);
    ahead->next = at_line_end(s) || peek(s) == '/' ? '\n' : peek(s);
}

static AheadKind look_at_string(Scan *s, Ahead *ahead) {
    advance(s);
    bool dotted = false, word = is_word_start(peek(s));
    for (uint32_t start = s->read; word && is_word_part(peek(s)) && s->read - start < LOOKAHEAD_LIMIT; advance(s)) {
        dotted |= peek(s) == '.';
    }
    if (word && peek(s) == '"') ahead->string = dotted ? STRING_DOTTED_NAME : STRING_WORD;
    if (!pass_string_tail(s, LOOKAHEAD_LIMIT)) return AHEAD_OTHER;
    ahead->last_gap = pass_gap(s);
    return accept(s, '(') ? AHEAD_STRING_AND_PAREN : AHEAD_STRING;
}

static AheadKind look_at_results(Scan *s, Ahead *ahead, uint32_t most) {
    for (;;) {
        if (peek(s) != '%' || !pass_name(s) || ++ahead->values > most) return AHEAD_OTHER;
        ahead->last_gap = pass_gap(s);
        if (ahead->last_gap.slash) return AHEAD_OTHER;
        if (accept(s, ':')) {
            ahead->last_gap = pass_gap(s);
            if (!is_digit(peek(s))) return AHEAD_OTHER;
            read_word(s);
            ahead->last_gap = pass_gap(s);
        }
        if (!accept(s, ',')) break;
        // Mid-line, that comma ends a half-typed list of operands.
        ahead->last_gap = pass_gap(s);
        if (ahead->last_gap.newline && !ahead->gap.newline) return AHEAD_OTHER;
    }
    if (!accept(s, '=')) return AHEAD_VALUE;
    if (peek(s) == '=' || peek(s) == '>') return AHEAD_OTHER;
    ahead->last_gap = pass_gap(s);
    if (peek(s) == '"') {
        return look_at_string(s, ahead) == AHEAD_STRING_AND_PAREN ? AHEAD_RESULTS_AND_NAME : AHEAD_ASSIGNMENT;
    }
    if (!is_word_start(peek(s))) return AHEAD_ASSIGNMENT;
    ahead->word = read_word(s);
    return ahead->word.dotted ? AHEAD_RESULTS_AND_NAME : AHEAD_RESULTS_AND_WORD;
}

// A successor may have a colon after it too, but a type comes next: `unwind ^bb2 : () -> ()`.
static AheadKind look_at_label(Scan *s, const Ahead *ahead) {
    if (!pass_name(s)) return AHEAD_OTHER;
    pass_gap(s);
    uint32_t start = s->read;
    if (accept(s, '(') && !pass_paren_tail(s)) {
        return ahead->gap.newline && s->read - start > LOOKAHEAD_LIMIT ? AHEAD_LABEL : AHEAD_OTHER;
    }
    pass_gap(s);
    if (!accept(s, ':')) return AHEAD_OTHER;
    if (pass_gap(s).newline && ahead->gap.newline) return peek(s) == '(' ? AHEAD_OTHER : AHEAD_LABEL;
    if (is_one_of(peek(s), "%\"^}")) return AHEAD_LABEL;
    if (!is_word_start(peek(s))) return AHEAD_OTHER;
    Word word = read_word(s);
    return word.dotted || is_among(word.text, CORE_OPERATIONS) ? AHEAD_LABEL : AHEAD_OTHER;
}

static AheadKind look_at_alias(Scan *s, Ahead *ahead) {
    if (!pass_name(s)) return AHEAD_OTHER;
    ahead->last_gap = pass_gap(s);
    return accept(s, '=') && peek(s) != '=' ? AHEAD_ALIAS_DEFINITION : AHEAD_OTHER;
}

// Reads on from the end of `gap`. `in_list` says that a comma may have come before it.
static Ahead look_ahead(Scan *s, Gap gap, bool in_list) {
    Ahead ahead = {.kind = AHEAD_OTHER, .gap = gap};
    if (gap.header) ahead.kind = AHEAD_END_OF_INPUT;
    if (gap.slash) return ahead;
    switch (peek(s)) {
        case '%': {
            uint32_t most = gap.newline ? (in_list ? MOST_RESULTS_IN_LIST : UINT32_MAX) : in_list ? 1 : MOST_RESULTS_MID_LINE;
            ahead.kind = look_at_results(s, &ahead, most);
            break;
        }
        case '^': ahead.kind = look_at_label(s, &ahead); break;
        case '"': ahead.kind = look_at_string(s, &ahead); break;
        case '#':
        case '!': ahead.kind = look_at_alias(s, &ahead); break;
        case '}': ahead.kind = AHEAD_CLOSING_BRACE; return ahead;
        case '{':
            advance(s);
            ahead.kind = (gap.newline || has(s, AFTER_REGION)) && accept_text(s, "-#") ? AHEAD_METADATA : AHEAD_OPENING_BRACE;
            return ahead;
        default:
            if (at_end(s)) ahead.kind = AHEAD_END_OF_INPUT;
            if (!is_word_start(peek(s))) return ahead;
            ahead.kind = AHEAD_WORD;
            ahead.word = read_word(s);
    }
    note_next(s, &ahead);
    return ahead;
}

static inline bool is_core_name(const Word *word) { return is_among(word->text, CORE_OPERATIONS); }

static inline bool is_known_name(const Word *word) { return is_core_name(word) || is_among(word->text, UNPREFIXED_OPERATIONS); }

// Whether the word is a key, an element of a list or a parameter, whatever it spells.
static inline bool is_inner_word(const Ahead *ahead) {
    return is_one_of(ahead->next, "=,)]>") || (!ahead->spaced && is_one_of(ahead->next, ":<"));
}

static bool is_plain_name(const Ahead *ahead) {
    if (is_inner_word(ahead)) return false;
    return ahead->word.dotted || (is_known_name(&ahead->word) && ahead->next != '(');
}

// From the colon after a word: whether a type follows, as after an operation's name, and not what a
// label introduces, as in `outputs : {`.
static bool has_type_after_colon(Scan *s) {
    advance(s);
    pass_spaces(s);
    return !is_digit(peek(s)) && !is_one_of(peek(s), "{[@%\"#");
}

// Any other word at the start of a line may be a clause, as in `ins(...)`, or a name.
static bool is_unprefixed_name(Scan *s, const Ahead *ahead) {
    if (is_among(ahead->word.text, CLAUSES)) return false;
    bool deeper = ahead->gap.indent > s->state->indent;
    if (ahead->next == '(') {
        if (is(&ahead->word, "return")) return true;
        // At the margin, no indent would tell a clause from a name.
        bool may_start = is_known_name(&ahead->word) || (has(s, UNPREFIXED) && !has(s, AFTER_REGION));
        return may_start && !deeper && ahead->gap.indent && !is_among(ahead->word.text, OPERAND_CLAUSES);
    }
    if (is_one_of(ahead->next, "%@\"\n}")) return !deeper || (has(s, UNPREFIXED) && ahead->next == '@');
    if (deeper) return false;
    if (is_word_start(ahead->next)) return true;
    return has(s, UNPREFIXED) && (ahead->next == ':' ? has_type_after_colon(s) : is_one_of(ahead->next, "{<^#"));
}

// From within the parenthesis of `"name"(`: whether it goes on as a generic operation does. A custom
// body may hold a call of the same shape, as in `"scale"(%a) : 1`, but has no function type after it.
static bool has_generic_tail(Scan *s) {
    if (!pass_paren_tail(s)) return true;
    pass_gap(s);
    if (accept(s, '{')) {
        for (uint32_t depth = 1, start = s->read; depth; advance(s)) {
            if (at_end(s) || s->read - start > LOOKAHEAD_LIMIT) return true;
            depth += (peek(s) == '{') - (peek(s) == '}');
        }
        pass_gap(s);
    }
    if (!accept(s, ':')) return is_one_of(peek(s), "([<");
    pass_gap(s);
    return peek(s) == '(' || peek(s) == '!';
}

// From the same place: whether the next operation starts here.
static bool is_generic_operation(Scan *s, const Ahead *ahead) {
    if (!is_one_of(ahead->next, "%)<\n")) return false;
    if (!ahead->gap.newline) return has(s, MID_LINE | AFTER_REGION) && !has(s, STRING_FIRST);
    return ahead->gap.indent <= s->state->indent || has_generic_tail(s);
}

// Outside brackets: whether the operation is over.
static bool ends_operation(Scan *s, const Ahead *ahead) {
    bool newline = ahead->gap.newline;
    bool outdented = newline && ahead->gap.indent <= s->state->indent;
    bool shares_line = has(s, MID_LINE | AFTER_REGION);
    switch (ahead->kind) {
        case AHEAD_END_OF_INPUT:
        case AHEAD_CLOSING_BRACE:
        case AHEAD_METADATA:
        case AHEAD_LABEL:
        case AHEAD_RESULTS_AND_NAME: return true;
        case AHEAD_RESULTS_AND_WORD: return newline;
        case AHEAD_ASSIGNMENT: return outdented;
        case AHEAD_ALIAS_DEFINITION: return outdented || (newline && ahead->gap.indent == 0) || has(s, AFTER_REGION);
        case AHEAD_STRING_AND_PAREN: return is_generic_operation(s, ahead);
        case AHEAD_WORD:
            if (!newline) {
                bool operands = is(&ahead->word, "return") && is_one_of(ahead->next, "%}\n");
                return operands || (shares_line && is_plain_name(ahead));
            }
            if (ahead->word.dotted) return ahead->next != ',' && (ahead->next != '=' || outdented);
            return is_plain_name(ahead) || is_unprefixed_name(s, ahead);
        default: return false;
    }
}

// Within brackets, or after a comma, the operation cannot be over. If the next line plainly starts
// another all the same, this one is half-typed and is cut (note 9). This must never be true of valid text.
static bool cuts_operation(Scan *s, const Ahead *ahead) {
    if (ahead->kind == AHEAD_END_OF_INPUT) return true;
    if (!ahead->gap.newline) return false;
    uint32_t indent = s->state->indent;
    bool outdented = ahead->gap.indent <= indent;
    switch (ahead->kind) {
        case AHEAD_CLOSING_BRACE:
        case AHEAD_METADATA:
        case AHEAD_LABEL:
        case AHEAD_RESULTS_AND_NAME: return true;
        case AHEAD_RESULTS_AND_WORD: return outdented && (indent > 0 || has(s, UNPREFIXED));
        case AHEAD_ALIAS_DEFINITION: return ahead->gap.indent == 0;
        case AHEAD_STRING_AND_PAREN: return is_one_of(ahead->next, "%)") && (outdented || !has(s, STRING_FIRST));
        case AHEAD_WORD:
            if (!is_plain_name(ahead)) {
                bool operands = ahead->next == '%' && has(s, UNPREFIXED) && indent > 0;
                return operands && is_unprefixed_name(s, ahead);
            }
            if (ahead->next == '%' || ahead->next == '@') return true;
            if (!outdented || ahead->next == '}') return false;
            if (ahead->next != '\n') return true;
            // A word alone on its line may be the last key of a dictionary.
            Gap after = pass_gap(s);
            return !is_one_of(peek(s), "=,)]>") && (peek(s) != '}' || after.indent < indent);
        default: return false;
    }
}

#endif
