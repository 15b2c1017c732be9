  // CHECK-LABEL: @commented
func.func @commented(%a: f32) {
//      CHECK: acme.one
// CHECK-NEXT: acme.two
    acme.one // a remark
             // that goes on
    acme.two %a,
// between operands
      %a
    cf.br ^next
  // about the block
  ^next:
    cf.br ^last
    // about the branch
  ^last:
    return
// CHECK: }
}

// -----

  acme.alone
