// RUN: acme-opt %s | FileCheck %s
// CHECK-LABEL: @commented
func.func @commented(%a: f32) {
  acme.one // a remark
           // that goes on
  acme.two %a,
      // between operands
      %a
// CHECK: under the function
  // about the condition
  scf.if %c {
    acme.three
    // after the last operation
  // CHECK: } else {
  } else {
  }
  cf.br ^next
// about the block
^next:
  cf.br ^last
  // about the branch
^last:
  return
}

// -----

acme.alone
