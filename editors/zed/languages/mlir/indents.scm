; An operation indents the lines that go on with it, and those of its regions.
(operation) @indent

(_ "(" ")" @end) @indent

(_ "[" "]" @end) @indent

(_ "{" "}" @end) @indent
