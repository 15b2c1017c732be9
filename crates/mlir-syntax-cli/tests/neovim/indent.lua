local t = ...

local function typed(start, keys)
  t.open('typed.mlir', start)
  t.press('gg' .. keys .. '<Esc>')
  return t.text()
end

t.equal(
  typed('', 'ix.f @f() {<CR>x.if %c {<CR>x.a<CR>} else {<CR>x.b<CR>}<CR>^next:<CR>return<CR>}<CR>x.g'),
  'x.f @f() {\n  x.if %c {\n    x.a\n  } else {\n    x.b\n  }\n^next:\n  return\n}\nx.g'
)
t.equal(
  typed('x.f {\n  x.a\n}', 'jox.for %i = %n { // why<CR>x.b {<CR>k = 1<CR>}<CR>}<CR>x.c'),
  'x.f {\n  x.a\n  x.for %i = %n { // why\n    x.b {\n      k = 1\n    }\n  }\n  x.c\n}'
)

-- As mlir-opt lays these out.
local printed = [[
module {
  func.func @f(%arg0: i32) {
    "x.two"() ({
    ^bb0(%arg1: i32):
      "x.a"() : () -> ()
    }, {
      "x.b"() : () -> ()
    }) : () -> ()
    scf.index_switch %0
    case 2 {
      scf.yield
    }
    cf.switch %arg0 : i32, [
      default: ^bb1,
      1: ^bb1
    ]
  ^bb1:  // 2 preds: ^bb0, ^bb0
    return
  }
}

{-#
  dialect_resources: {
    builtin: {
      blob: "0x04000000"
    }
  }
#-}]]
t.equal(typed(printed, 'gg=G'), printed)
t.equal(typed(printed:gsub('\n +', '\n'), 'gg=G'), printed)

local continued = [[
x.f {
  %0 = linalg.reduce ins(%a : f32) dimensions = [1]
    (%in: f32) {
      linalg.yield %in : f32
    }
  transform.foreach_match in %0
      @match -> @action
  llvm.indirectbr %p : !llvm.ptr, [
  ^bb1
  ]
}]]
t.equal(typed(continued, 'gg=G'), continued)
