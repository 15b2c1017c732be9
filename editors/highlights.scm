; Finer than the shared query, in the editors only: what the test tools read stands out from prose.

(directive_comment) @comment.directive

[
  (split_marker)
  (dump_header)
  (lit_directive)
  (check_directive)
  (diagnostic_directive)
] @keyword.directive

(diagnostic_message) @string

(boolean) @boolean
