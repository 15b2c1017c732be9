// RUN: mlir-opt %s --cse --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @twice(
// CHECK-SAME: %[[X:.*]]: vector<[[#N:]]xi32>
// CHECK: %[[SQUARE:.*]] = arith.muli %[[X]], %[[X]] : vector<[[#N]]xi32>
// CHECK-NEXT: {{%.*}} = arith.addi %[[SQUARE]], %[[SQUARE]]
func.func @twice(%x: vector<4xi32>) -> vector<4xi32> {
  %a = arith.muli %x, %x : vector<4xi32>
  %b = arith.muli %x, %x : vector<4xi32>
  %sum = arith.addi %a, %b : vector<4xi32>
  return %sum : vector<4xi32>
}
