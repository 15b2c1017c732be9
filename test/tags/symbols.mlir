#map = affine_map<() -> ()>
// <- definition.constant
!word = i32
// <- definition.type
x.module @outer {
//       ^^^^^^ definition.module
  x.global @table : !word
//         ^^^^^^ definition.variable
//                  ^^^^^ reference.type
  x.kernel public @run(%a: i1) {
//                ^^^^ definition.function
    %0 = x.call @helper(%a) {via = #map}
//              ^^^^^^^ reference.call
//                                 ^^^^ reference.constant
  }
  "x.func"() <{sym_name = "helper"}> ({}) : () -> ()
//                        ^^^^^^^^ definition.function
  "x.thing"() {sym_name = "other"} : () -> ()
//                        ^^^^^^^ definition.variable
}
