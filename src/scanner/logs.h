// What only a compiler's log holds: its messages, and the locations that
// `--mlir-pretty-debuginfo` prints without `loc(...)` (note 11).

#ifndef MLIR_LOGS_H_
#define MLIR_LOGS_H_

#include "boundary.h"

static inline bool is_severity(const Word *word) { return is_among(word->text, SEVERITIES); }

// Looks along the line for `: error:` or the like. With `marking`, the token ends before its first colon.
// The caller may already have passed that colon.
static bool find_severity(Scan *s, bool marking) {
    bool after_colon = true;
    for (uint32_t start = s->read; s->read - start < LOOKAHEAD_LIMIT; advance(s)) {
        if (after_colon && accept(s, ' ')) {
            Word word = read_word(s);
            if (is_severity(&word) && peek(s) == ':') return true;
        }
        if (at_line_end(s) || peek(s) == '}') break;
        after_colon = peek(s) == ':';
        if (after_colon && marking) mark_end(s);
    }
    return false;
}

// Whether a line at the margin starts as a message does, and not as a part of an operation.
static bool may_be_message(const Scan *s, const Ahead *ahead) {
    if (!at_margin(ahead->gap) || s->state->indent) return false;
    if (ahead->kind == AHEAD_WORD) return is(&ahead->word, "within") || (!ahead->spaced && is_one_of(ahead->next, ":/-\\"));
    return ahead->kind == AHEAD_OTHER && !ahead->values && (ahead->gap.slash || is_digit(peek(s)) || is_one_of(peek(s), "<."));
}

// Goes on from `look_ahead`.
static bool message_follows(Scan *s, const Ahead *ahead) {
    return may_be_message(s, ahead) && (is_severity(&ahead->word) || find_severity(s, false));
}

// From the colon after a message's location.
static bool scan_severity(Scan *s) {
    while (peek(s) == ':' || peek(s) == ' ') skip(s);
    return read_word(s).length && send_to_here(s, MESSAGE_SEVERITY);
}

typedef struct {
    int32_t first; // the first character, and the last that is no blank
    int32_t last;
    int32_t braces; // how many more it opens than it closes
    Word last_word;
    bool only_caret; // it points into the line above, as `   ^~~` does
} MessageLine;

static MessageLine read_message_line(Scan *s) {
    MessageLine line = {.first = peek(s), .only_caret = true};
    while (pass_spaces(s), !at_line_end(s)) {
        line.last = peek(s);
        line.only_caret &= line.last == '^' || line.last == '~';
        line.braces += (line.last == '{') - (line.last == '}');
        if (is_word_start(line.last)) line.last_word = read_word(s);
        else if (line.last == '"') accept(s, '"'), pass_string_tail(s, UINT32_MAX);
        else advance(s);
    }
    line.only_caret &= line.last != 0;
    return line;
}

// The rest of a message: its own line, indented lines, a quoted operation, and the line of source
// with the caret under it.
static bool scan_message_text(Scan *s) {
    MessageLine line = read_message_line(s);
    bool operation_follows = line.last == ':' && is(&line.last_word, "operation");
    int32_t depth = line.last == '{' ? line.braces : 0;
    // Whether the line before was left out. It is the excerpt after all if a caret follows it.
    bool left_out = false;
    mark_end(s);
    while (accept(s, '\r'), accept(s, '\n')) {
        if (accept_text(s, "// ") && accept_header(s)) break;
        line = read_message_line(s);
        if (operation_follows || depth > 0) {
            operation_follows = false;
            depth += line.braces;
        } else if (!line.only_caret) {
            if (left_out) break;
            left_out = !line.last || (line.first != ' ' && line.first != '\t');
            if (left_out) continue;
        }
        if (line.last) mark_end(s);
        if (line.only_caret) break;
    }
    return send(s, MESSAGE_TEXT);
}

// What is known of a pretty location from where it stands, and from the part of it that was passed.
typedef struct {
    bool certain;   // nothing else could stand here, or it has a shape that no dialect uses
    bool in_path;   // the text since the last bracket looks like a file name
    bool is_alias;  // it is the value of an alias definition
    uint32_t depth; // of the brackets that are open
} Pretty;

// From after the colon of `file.py:3:4`.
static bool pass_line_and_column(Scan *s) {
    if (!is_digit(peek(s))) return false;
    read_word(s);
    return accept(s, ':') && is_digit(peek(s));
}

// Passes one character or string of a pretty location, and is false if it can be no part of one.
static bool pass_pretty_part(Scan *s, Pretty *pretty, int32_t before) {
    int32_t c = peek(s);
    if (c == '"') return pass_string(s);
    if (is_one_of(c, "%{}=^!") || (c == '<' && is_word_part(before))) return false;
    advance(s);
    switch (c) {
        case '#':
            // `"name"(#loc1)` and `[#loc1, #loc2]`, but not a dialect's `[#loc1]`.
            pretty->certain |= pretty->depth && before != '[';
            return accept_text(s, "loc");
        case ':': pretty->certain |= pretty->in_path && pass_line_and_column(s); return true;
        case '(':
        case '[':
            pretty->depth++;
            pretty->in_path = false;
            if (c == '[') pretty->certain |= peek(s) == '#' ? before == '>' : accept_text(s, "unknown") && peek(s) == ']';
            pretty->certain |= pretty->is_alias && pretty->depth == 1 && before == (c == '(' ? '"' : '>');
            return c == '[' || (before == '"' && peek(s) != ')');
        case ')':
        case ']': return pretty->depth--;
        default: pretty->in_path |= is_one_of(c, "/\\>") || (c == '.' && is_word_start(peek(s))); return true;
    }
}

// Reads a pretty location, which reaches to the end of its line or of its argument. A call site goes
// on with ` at ` on the next line. The mark moves only if this succeeds.
static bool scan_pretty_location(Scan *s, Pretty pretty) {
    bool found = false, in_list = !pretty.is_alias && !s->valid[END];
    // Within the brackets of a custom body, a marker must come first.
    bool as_marker = in_list && s->valid[AT_PLAIN_TOKEN];
    int32_t before = 0;
    for (uint32_t start = s->read; s->read - start < 16 * LOOKAHEAD_LIMIT;) {
        bool spaced = pass_spaces(s);
        int32_t c = peek(s);
        if (at_line_end(s) || (in_list && !pretty.depth && (c == ',' || c == ')'))) {
            if (!pretty.depth && pretty.certain) {
                if (as_marker) return send(s, AT_PLAIN_TOKEN);
                found = true;
                mark_end(s);
            }
            Gap gap = {0};
            pass_blanks(s, &gap, false);
            if (!gap.newline || !accept_text(s, "at ")) break;
        } else if (spaced && !pretty.depth) {
            bool callsite = c == 'a', joined = accept_text(s, callsite ? "at " : "to ");
            pretty.certain |= pretty.is_alias && callsite && joined;
            // A file name may hold a blank, but only in an alias is it clear where the name starts.
            if (!joined && !pretty.is_alias) break;
        } else if (!pass_pretty_part(s, &pretty, before)) {
            break;
        }
        before = c;
    }
    return found && send(s, pretty.is_alias ? PRETTY_ALIAS : PRETTY_LOCATION);
}

// Whether an operation or an argument could end here. Only a signature has arguments with locations.
static bool may_have_location(const Scan *s) {
    if (s->valid[END]) return s->valid[PRETTY_LOCATION] && has(s, IN_OPERATION);
    return s->valid[PRETTY_LOCATION] || (s->valid[AT_PLAIN_TOKEN] && has(s, HAS_SIGNATURE));
}

// Tries a pretty location where none of its text has been passed, or only a slash. Outside a custom body
// nothing else could start with a quote, a bracket or `#`.
static bool scan_whole_pretty_location(Scan *s, Gap gap) {
    bool is_alias = s->valid[PRETTY_ALIAS];
    if (!(is_alias || may_have_location(s)) || !gap.blank || gap.newline) return false;
    bool in_body = s->valid[AT_PLAIN_TOKEN] || !(s->valid[END] || s->valid[UNWIND]);
    bool certain = !in_body && !gap.slash && is_one_of(peek(s), "\"[<#");
    return scan_pretty_location(s, (Pretty){.certain = certain, .in_path = gap.slash, .is_alias = is_alias});
}

// In a custom body, tries a pretty location after `look_ahead` has found nothing else there.
static bool scan_pretty_item(Scan *s, const Ahead *ahead, int32_t first) {
    if (!may_have_location(s) || !ahead->gap.blank || ahead->gap.newline) return false;
    if (first == '#') {
        // A call site whose callee is an alias goes on with ` at ` on the next line.
        bool is_callsite = ahead->last_gap.newline && ahead->last_gap.indent == 1 && accept_text(s, "at ");
        return is_callsite && scan_pretty_location(s, (Pretty){.certain = true});
    }
    Pretty pretty = {.in_path = ahead->gap.slash || ahead->word.dotted, .depth = ahead->kind == AHEAD_STRING_AND_PAREN};
    bool path = ahead->kind == AHEAD_WORD && !ahead->spaced && is_one_of(ahead->next, ":/-\\");
    return (path || pretty.depth || ahead->gap.slash || is_one_of(first, "[<.")) && scan_pretty_location(s, pretty);
}

#endif
