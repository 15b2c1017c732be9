local t = ...

local function filetype(name, text)
  t.open(name, text)
  return vim.bo.filetype
end

local dump = '// -----// IR Dump After CSE (cse) //----- //\nfunc.func @f() {\n}'
for index, text in ipairs({
  dump,
  '+ acme-opt --mlir-print-ir-after-all\n' .. dump,
  'module {\n}',
  '// Why.\n\nmodule @m attributes {a} {\n}',
  '#map = affine_map<(d0) -> (d0)>',
  '!t = i32',
  '"builtin.module"() ({\n}) : () -> ()',
  'func.func private @f()',
  'a.mlir:1:2: error: wrong',
}) do
  for _, extension in ipairs({ '.log', '.txt', '.out', '' }) do
    t.equal({ text, filetype(index .. extension, text) }, { text, 'mlir' })
  end
end

t.equal(filetype('a.log', 'Started.\nmodule {'), '')
t.equal(filetype('b.log', '; *** IR Dump After SROA ***\ndefine void @f() {'), '')
t.equal(filetype('a.txt', 'Some prose.'), 'text')
t.equal(filetype('a.py', "'''\n" .. dump), 'python')
t.equal(filetype('script', '#!/bin/sh\ntrue'), 'sh')
t.equal(vim.filetype.match({ filename = 'c.fir' }), 'firrtl')

t.equal(filetype('a.fir', '// RUN: fir-opt %s\nfir.global @g : i32'), 'mlir')
t.equal(filetype('b.fir', 'func.func @_QPmain() {\n}'), 'mlir')
t.equal(filetype('c.fir', '; RUN: firtool %s\nFIRRTL version 4.0.0\ncircuit Top :\n  module Top :'), 'firrtl')

local piped = vim.fn.system({ 'nvim', '--headless', '-n', '-i', 'NONE', '+echo &filetype', '+quit!', '-' }, dump)
assert(piped:find('mlir'), piped)
