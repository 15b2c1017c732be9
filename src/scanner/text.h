// Reading characters, blanks, words and brackets. Nothing here can step back (note 5).

#ifndef MLIR_TEXT_H_
#define MLIR_TEXT_H_

#include "scan.h"
#include "words.h"

#include <string.h>

// A guess that needs more characters than this takes its default, which keeps parsing linear.
enum { LOOKAHEAD_LIMIT = 2048 };

static inline int32_t peek(const Scan *s) { return s->lexer->lookahead; }

static inline bool at_end(const Scan *s) { return peek(s) == 0 && s->lexer->eof(s->lexer); }

static inline bool at_line_end(const Scan *s) { return peek(s) == '\n' || peek(s) == '\r' || at_end(s); }

static inline void advance(Scan *s) {
    s->read++;
    s->lexer->advance(s->lexer, false);
}

// Leaves the character, and all before it, out of the token.
static inline void skip(Scan *s) { s->lexer->advance(s->lexer, true); }

static inline bool accept(Scan *s, int32_t c) {
    if (peek(s) != c) return false;
    advance(s);
    return true;
}

static inline bool accept_text(Scan *s, const char *text) {
    while (*text && accept(s, *text)) text++;
    return !*text;
}

static inline bool is_digit(int32_t c) { return c >= '0' && c <= '9'; }

static inline bool is_upper(int32_t c) { return c >= 'A' && c <= 'Z'; }

static inline bool is_lower(int32_t c) { return c >= 'a' && c <= 'z'; }

static inline bool is_word_start(int32_t c) { return is_lower(c | 0x20) || c == '_'; }

static inline bool is_word_part(int32_t c) { return is_word_start(c) || is_digit(c) || c == '.' || c == '$'; }

static inline bool is_one_of(int32_t c, const char *set) {
    while (*set && *set != c) set++;
    return *set != 0;
}

// Half of a lit test is comments, so this loop does little else than call the lexer.
static inline void pass_line(Scan *s) {
    TSLexer *lexer = s->lexer;
    uint32_t length = 0;
    for (; lexer->lookahead > '\r' || !at_line_end(s); length++) lexer->advance(lexer, false);
    s->read += length;
}

// Passes blanks within a line, and tells whether there were any.
static inline bool pass_spaces(Scan *s) {
    uint32_t start = s->read;
    while (peek(s) == ' ' || peek(s) == '\t') advance(s);
    return s->read != start;
}

// What lies between two tokens.
typedef struct {
    bool blank;
    bool newline;
    bool slash;      // a `/` that starts no plain comment was passed, so the lexer is within the next token
    bool header;     // that token is a dump header
    uint16_t indent; // of the next token, if it starts a line
    uint32_t comments;
} Gap;

static inline void pass_blanks(Scan *s, Gap *gap, bool skipping) {
    for (;; gap->blank = true) {
        int32_t c = peek(s);
        if (c == ' ' || c == '\t') {
            if (gap->indent < UINT16_MAX - 2) gap->indent += c == '\t' ? 2 : 1;
        } else if (c == '\n' || c == '\r') {
            gap->newline = true;
            gap->indent = 0;
        } else if (c != 0 || at_end(s)) {
            return;
        }
        s->read += !skipping;
        s->lexer->advance(s->lexer, skipping);
    }
}

// From after the `-----` of a dump header. Triton puts words of its own before `IR Dump`.
static inline bool accept_header_title(Scan *s) {
    if (!accept_text(s, "// ")) return false;
    while (!accept_text(s, "IR Dump ")) {
        while (!accept(s, ' ')) {
            if (at_line_end(s)) return false;
            advance(s);
        }
    }
    return true;
}

// From after `// `: whether `-----// IR Dump ` follows, or `*** IR Dump ` as before LLVM 13.
static inline bool accept_header(Scan *s) {
    return peek(s) == '-' ? accept_text(s, "-----") && accept_header_title(s) : accept_text(s, "*** IR Dump ");
}

static inline bool at_margin(Gap gap) { return gap.newline && !gap.indent; }

// Passes at most `most` comments. It stops at a dump header, which no lookahead may cross (note 11).
static inline void pass_comments(Scan *s, Gap *gap, uint32_t most) {
    while (gap->comments < most && accept(s, '/')) {
        bool comment = accept(s, '/');
        gap->header = comment && accept(s, ' ') && accept_header(s);
        gap->slash = !comment || gap->header;
        if (gap->slash) return;
        gap->comments++;
        pass_line(s);
        pass_blanks(s, gap, false);
    }
}

// Comments do not count towards the lookahead limit: a test may hold any number of them.
static inline Gap pass_gap(Scan *s) {
    Gap gap = {0};
    pass_blanks(s, &gap, false);
    uint32_t read = s->read;
    pass_comments(s, &gap, UINT32_MAX);
    if (gap.comments) s->read = read + gap.comments;
    return gap;
}

typedef struct {
    // Of a dotted name, only the last dot and what follows it: `.yield` for `scf.yield`. Only a text that
    // is longer than any well-known word is cut short.
    char text[24];
    uint32_t length;
    bool dotted; // it has a `.` or a `$`, which keywords lack
} Word;

static inline const char *last_part(const Word *word) { return word->text + word->dotted; }

static inline uint32_t add_to_hash(uint32_t hash, int32_t c) { return hash * 31 + (uint32_t)c; }

static inline void hash_and_advance(Scan *s) {
    s->hash = add_to_hash(s->hash, peek(s));
    advance(s);
}

static inline void push(Word *word, int32_t c) {
    if (word->length < sizeof word->text - 1) word->text[word->length++] = (char)c;
}

static inline Word read_word(Scan *s) {
    Word word = {0};
    for (int32_t c = peek(s); is_word_part(c); c = peek(s)) {
        if (c == '.' || c == '$') word = (Word){.dotted = true};
        push(&word, c);
        s->hash = add_to_hash(s->hash, c);
        advance(s);
    }
    return word;
}

// Whether `text` is among `words`, each of which ends in a space.
static inline bool is_among(const char *text, const char *words) {
    while (*words) {
        const char *rest = text;
        while (*rest && *rest == *words) rest++, words++;
        if (!*rest && *words == ' ') return true;
        while (*words++ != ' ') {}
    }
    return false;
}

// With a literal, this compiles to a comparison or two, and so suits the hottest tests better than `is_among`.
static inline bool is(const Word *word, const char *text) {
    size_t length = strlen(text);
    return word->length == length && memcmp(word->text, text, length) == 0;
}

// Passes a sigil and the name after it.
static inline bool pass_name(Scan *s) {
    advance(s);
    uint32_t start = s->read;
    if (is_digit(peek(s))) {
        while (is_digit(peek(s))) hash_and_advance(s);
    } else {
        while (is_word_part(peek(s)) || peek(s) == '-') hash_and_advance(s);
    }
    return s->read != start;
}

// Passes a string that has at most `most` characters left, from after its opening quote.
static inline bool pass_string_tail(Scan *s, uint32_t most) {
    for (uint32_t start = s->read; peek(s) != '\n' && !at_end(s) && s->read - start < most;) {
        if (accept(s, '"')) return true;
        if (accept(s, '\\') && peek(s) == '\n') break;
        advance(s);
    }
    return false;
}

static inline bool pass_string(Scan *s) { return accept(s, '"') && pass_string_tail(s, LOOKAHEAD_LIMIT); }

static inline bool pass_symbol(Scan *s) {
    advance(s);
    return peek(s) == '"' ? pass_string(s) : is_word_start(peek(s)) && read_word(s).length;
}

// Passes the rest of a parenthesis, from inside it.
static inline bool pass_paren_tail(Scan *s) {
    uint32_t start = s->read;
    for (uint32_t depth = 1; depth;) {
        if (at_end(s) || s->read - start > LOOKAHEAD_LIMIT) return false;
        if (peek(s) == '"') {
            if (!pass_string(s)) return false;
        } else if (peek(s) == '/') {
            pass_gap(s);
        } else {
            depth += (peek(s) == '(') - (peek(s) == ')');
            advance(s);
        }
    }
    return true;
}

#endif
