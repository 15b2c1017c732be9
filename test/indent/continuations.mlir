func.func @continued(%a: tensor<4xf32>,
                     %b: tensor<4xf32>)
  -> tensor<4xf32> {
  %0 = acme.add %a,
    %b
    : tensor<4xf32>
  %1 = linalg.generic {
    indexing_maps = [
      affine_map<(i) -> (i)>,
      affine_map<(i) -> (i)>
    ],
    iterator_types = ["parallel"]
  }
    ins(%0 : tensor<4xf32>)
    outs(%b : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<4xf32>
  %2 = arith.constant dense<[[1, 2],
                             [3, 4]]> : tensor<2x2xi8>
  return %1 : tensor<4xf32>
}
