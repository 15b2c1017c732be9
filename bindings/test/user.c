// Prints the highlight captures of a file, with the installed C library: user QUERY FILE

#include <assert.h>
#include <stdio.h>
#include <tree_sitter/api.h>
#include <tree_sitter/tree-sitter-mlir.h>

static char query_text[1 << 16], text[1 << 16];

static uint32_t read_file(const char *path, char *buffer) {
    FILE *file = fopen(path, "rb");
    assert(file);
    size_t length = fread(buffer, 1, sizeof text, file);
    fclose(file);
    return (uint32_t)length;
}

int main(int count, char **arguments) {
    assert(count == 3);
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_mlir());
    TSNode root = ts_tree_root_node(ts_parser_parse_string(parser, NULL, text, read_file(arguments[2], text)));
    assert(!ts_node_has_error(root));

    uint32_t at, length;
    TSQueryError error;
    TSQuery *query = ts_query_new(tree_sitter_mlir(), query_text, read_file(arguments[1], query_text), &at, &error);
    assert(query);
    TSQueryCursor *cursor = ts_query_cursor_new();
    ts_query_cursor_exec(cursor, query, root);
    for (TSQueryMatch match; ts_query_cursor_next_capture(cursor, &match, &at);) {
        TSQueryCapture capture = match.captures[at];
        uint32_t start = ts_node_start_byte(capture.node), end = ts_node_end_byte(capture.node);
        printf("%s %.*s\n", ts_query_capture_name_for_id(query, capture.index, &length), (int)(end - start), text + start);
    }
}
