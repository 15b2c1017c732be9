// RUN: acme-opt --split-input-file %s | FileCheck %s

#map = affine_map<(d0) -> (d0 * 2)>

// CHECK-LABEL: func.func @scale
//  CHECK-SAME: (%[[INPUT:.*]]: tensor<{{[0-9]+}}xf32>)
//       CHECK: %[[PRODUCT:.*]] = acme.mul %[[INPUT]], %{{.*}} {axis = [[#AXIS:]] : i64}
//  CHECK_NEXT: return %[[PRODUCT]]
func.func @scale(%input: tensor<4xf32>) -> tensor<4xf32> {
  %weights = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
  %product = acme.mul %input, %weights {axis = 0, note = "fast", order = #map} : tensor<4xf32>
  cf.br ^exit
^exit:
  return %product : tensor<4xf32>
}

// -----

// CHECK-LABEL: @other
func.func private @other()
