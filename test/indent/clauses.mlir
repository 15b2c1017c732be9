func.func @clauses(%n: index, %i: i32, %p: !llvm.ptr) {
  scf.index_switch %n
  case 2 {
    scf.yield
  }
  default {
    scf.yield
  }
  cf.switch %i : i32, [
    default: ^bb1,
    1: ^bb1
  ]
^bb1:
  llvm.indirectbr %p : !llvm.ptr, [
  ^bb1
  ]
}
