// RUN: sed s/acme.old/acme.new/ %s | grep -v '// [RC]' | FileCheck %s
// CHECK-LABEL: func.func @f
// CHECK: acme.old
func.func @f() {
  acme.old
  return
}
