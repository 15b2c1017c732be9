; Helix has no keys for these.

(region
  (block)* @block.inner) @block.outer

((operation
  name: (_) @_name
  [
    (custom_body
      (region
        (block)+ @loop.inner))
    (region_list
      (region
        (block)+ @loop.inner))
  ]) @loop.outer
  (#match? @_name "[._](${LOOPS})\"?$"))

((operation
  name: (_) @_name
  [
    (custom_body
      (region
        (block)+ @conditional.inner))
    (region_list
      (region
        (block)+ @conditional.inner))
  ]) @conditional.outer
  (#match? @_name "[._](${CONDITIONALS})\"?$"))
