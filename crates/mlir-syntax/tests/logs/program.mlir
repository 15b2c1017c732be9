#rows = affine_map<(d0, d1) -> (d0, d1)>
#swap = affine_map<(d0, d1) -> (d1, d0)>
!square = tensor<8x8xf32>
module {
  func.func private @unused(i32) -> i32
  func.func @blend(%x: !square, %y: !square) -> !square {
    %half = arith.constant 0.5 : f32
    %empty = tensor.empty() : !square
    %out = linalg.generic {indexing_maps = [#rows, #swap, #rows], iterator_types = ["parallel", "parallel"]} ins(%x, %y : !square, !square) outs(%empty : !square) {
    ^body(%p: f32, %q: f32, %r: f32):
      %sum = arith.addf %p, %q : f32
      %again = arith.addf %p, %q : f32
      %mean = arith.mulf %sum, %half : f32
      %less = arith.subf %mean, %again : f32
      linalg.yield %less : f32
    } -> !square
    return %out : !square
  }
  func.func @total(%n: index, %seed: i32) -> i32 {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %three = arith.constant 3 : i32
    %pair:2 = scf.for %i = %zero to %n step %one iter_args(%a = %seed, %b = %three) -> (i32, i32) {
      %fixed = arith.muli %seed, %three : i32
      %next = arith.addi %a, %fixed : i32
      %other = arith.subi %b, %next : i32
      scf.yield %next, %other : i32, i32
    }
    %result = arith.xori %pair#0, %pair#1 : i32
    return %result : i32
  }
  func.func @pick(%flag: i1, %u: i32, %v: i32) -> i32 {
    cf.cond_br %flag, ^left, ^right
  ^left:
    %twice = arith.addi %u, %u : i32
    cf.br ^join(%twice : i32)
  ^right:
    cf.br ^join(%v : i32)
  ^join(%chosen: i32):
    return %chosen : i32
  }
}
