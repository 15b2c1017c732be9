// RUN: acme-opt %s --acme-tile | FileCheck %s

#rows = affine_map<(i, j)[n] -> (i floordiv 4, j + n)>
!tile = !acme.tile<16x16xbf16, layout = #acme.swizzle<3>>

// CHECK-LABEL: acme.kernel @attention(
// CHECK-SAME: %[[QUERY:.*]]: tensor<{{.+}}xbf16>
acme.kernel @attention(%query: tensor<8x?xbf16>, %steps: index) -> !tile {
  %scale = arith.constant dense<[0.125, -2.5e-1]> : tensor<2xf32>
  %start = acme.zero {padded = true, note = "accumulator\n"} : !tile
  %sum = acme.repeat %i = 0 to %steps carry(%acc = %start) -> !tile {
    %pair:2 = acme.fetch %query[%i], order = [1, 0] via #rows : !tile
    %next = "acme.mma"(%pair#0, %pair#1, %acc) : (!tile, !tile, !tile) -> !tile
    acme.yield %next : !tile
  }
  cf.br ^done(%sum : !tile)
^done(%total: !tile):
  %out = call @softmax(%total, %scale) : (!tile, tensor<2xf32>) -> !tile
  return %out : !tile loc("model.py":41:8)
}

func.func private @softmax(!tile, tensor<2xf32>) -> !tile
