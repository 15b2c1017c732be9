local t = ...

t.open('a.mlir', [[
// -----// IR Dump After A (a) //----- //
#map = affine_map<(d0) -> (d0)>
module @outer {
  acme.global @weights : f32
  acme.kernel @run(%c: i32,
                   %c-1_i32: i32) {
    acme.for %i = %c to %c-1_i32 {
      acme.call @run(%c) : (i32) -> ()
      "acme.if"(%pair#1, %c) ({
        acme.load %m[%j]
      }) : (i1, i32) -> ()
    }
  ^next:
    acme.add %left, %right#0 : i32
  }
  "acme.func"() <{sym_name = "g"}> ({
    acme.done
  }) : () -> ()
}

// -----// IR Dump After B (b) //----- //
module {
}]])

local function line_after(keys)
  t.press(keys)
  return vim.fn.line('.')
end

t.equal(vim.tbl_map(line_after, { ']]', ']]', ']]', ']]', ']]', '3[[', '<C-o>' }), { 3, 5, 16, 21, 21, 3, 21 })

t.press('6Gf1*')
t.equal({ vim.fn.line('.'), vim.fn.expand('<cword>') }, { 7, '%c-1_i32' })
t.equal(line_after('7G02f%*'), 8)

vim.cmd('normal! zx')
t.press('1Gzc21Gzc')
t.equal({ vim.fn.foldclosed(2), vim.fn.foldclosedend(2), vim.fn.foldclosedend(21) }, { 1, 20, 23 })
t.press('zR')

-- The text from the first to the last node that a match has under a capture.
local function objects(name, capture)
  local query, found = vim.treesitter.query.get('mlir', name), {}
  for _, match, metadata in query:iter_matches(vim.treesitter.get_parser():parse()[1]:root(), 0) do
    for id, nodes in pairs(match) do
      if query.captures[id] == capture then
        local row, column = unpack(vim.treesitter.get_range(nodes[1], 0, metadata[id]))
        local end_row, end_column = unpack(vim.treesitter.get_range(nodes[#nodes], 0, metadata[id]), 4)
        local text = table.concat(vim.api.nvim_buf_get_text(0, row, column, end_row, end_column, {}), '\n')
        table.insert(found, { row + 1, text })
      end
    end
  end
  return found
end

local function lines(name, capture)
  return vim.fn.uniq(vim.fn.sort(vim.tbl_map(function(object)
    return object[1]
  end, objects(name, capture)), 'n'))
end

local function on_line(line, capture)
  return vim.fn.uniq(vim.iter(objects('textobjects', capture)):map(function(object)
    return object[1] == line and object[2] or nil
  end):totable())
end

t.equal(on_line(14, 'parameter.inner'), { '%left', '%right#0' })
t.equal(on_line(14, 'parameter.outer'), { '%left,', ', %right#0' })
t.equal(on_line(9, 'parameter.outer'), { '%pair#1,', ', %c' })
t.equal(on_line(10, 'parameter.inner'), { '%m', '%j' })
t.equal({ lines('textobjects', 'loop.outer'), lines('textobjects', 'loop.inner') }, { { 7 }, { 8 } })
t.equal({ lines('textobjects', 'conditional.outer'), lines('textobjects', 'conditional.inner') }, { { 9 }, { 10 } })
t.equal(lines('textobjects', 'block.outer'), { 3, 6, 7, 9, 16, 22 })
t.equal(lines('context', 'context'), { 3, 5, 7, 9, 13, 16, 22 })

-- A blank line ends a comment's object. A block and a run of CHECK lines have folds.
t.open('c.mlir', [[
x.f {
  // One
  // two.

  // CHECK: a
  // CHECK-NEXT: b
  x.a // Three.
^next:
  x.b
}]])
t.equal(lines('textobjects', 'comment.outer'), { 2, 5, 7 })
t.equal(on_line(2, 'comment.outer'), { '// One\n  // two.' })
t.equal(on_line(5, 'comment.outer'), { '// CHECK: a\n  // CHECK-NEXT: b' })
t.press('zx5Gzc8Gzc')
t.equal({ vim.fn.foldclosed(3), vim.fn.foldclosedend(5), vim.fn.foldclosedend(8) }, { -1, 6, 9 })

-- `%` matches angle brackets, and passes over arrows, comparisons, strings and comments.
t.open('b.mlir', [[
x.f {
  // CHECK: } {{
  x.a #x.k<affine_map<(i) -> (i)>, "}>", affine_set<(i) : (i >= 0, i <= 8)>>
}]])
local function column_after(keys)
  t.press(keys)
  return vim.fn.col('.')
end
t.equal(vim.tbl_map(column_after, { '3Gf<%', '%', 'f<%', '%', 'f<%', '0f-l%' }), { 76, 11, 33, 22, 75, 32 })
t.equal(line_after('1G%'), 4)

vim.bo.filetype = 'text'
t.equal({ vim.fn.maparg(']]', 'n'), vim.wo.foldmethod }, { '', 'manual' })
