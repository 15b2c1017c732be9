((directive_comment
  name: (lit_directive) @_directive
  (shell_command) @injection.content)
  (#eq? @_directive "RUN:")
  (#set! injection.language "bash"))

((comment) @injection.content
  (#set! injection.language "comment"))
