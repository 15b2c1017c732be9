; Where brackets and quotes do not close themselves.

[
  (comment)
  (directive_comment)
] @comment.inclusive

(string) @string
