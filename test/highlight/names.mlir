x.func @scale(%input: f32) {
// <- function.builtin
//     ^^^^^^ function
//           ^ punctuation.bracket
//            ^^^^^^ variable.parameter
//                  ^ punctuation.delimiter
  %sum = x.for %i = %input to %input carry(%acc = %input) {
  // <- variable
  // <- !variable.parameter
//     ^ operator
//             ^^ variable.parameter
//                         ^^ keyword
//                                   ^^^^^ keyword
//                                   ^^^^^ !function.builtin
//                                         ^^^^ variable.parameter
    %next = "x.add"(%acc, %i) : (f32, f32) -> f32
//          ^^^^^^^ function.builtin
//          ^^^^^^^ !string
//                  ^^^^ variable.parameter
//                                         ^^ operator
    x.yield %next
//          ^^^^^ variable
//          ^^^^^ !variable.parameter
  }
  %i = x.call @other::@inner(%sum)
//            ^^^^^^ function
//                    ^^^^^^ function
//                           ^^^^ variable
  x.br ^exit(%i : f32)
//     ^^^^^ tag
//           ^^ variable
//           ^^ !variable.parameter
^exit(%result: f32):
// <- tag
//    ^^^^^^^ variable.parameter
  return %result loc(unknown)
  // <- function.builtin
  // <- !keyword
//       ^^^^^^^ variable.parameter
//               ^^^ keyword
//                   ^^^^^^^ constant.builtin
}
x.reduce applies x.max across [0] {x.flag}
//               ^^^^^ function.builtin
//                                 ^^^^^^ attribute
linalg.map { x.add } ins(%p : i1) {x.flag}
//           ^^^^^ function.builtin
//                                 ^^^^^^ attribute
x.isle wraps "x.neg"(%p) : (f32) -> f32
//           ^^^^^^^ function.builtin
x.place [{"rows"}, {"columns", ?}]
//        ^^^^^^ string
//                  ^^^^^^^^^ string
gpu.launch workgroup(%shared : i1) private(%own : i1) {
//                   ^^^^^^^ variable.parameter
//                                         ^^^^ variable.parameter
  x.parallel private(%outer : i1) {
//                   ^^^^^^ !variable.parameter
    x.copies([%p, %q] as %each: f32, %r as %one: f32) {
//                       ^^^^^ variable.parameter
//                                   ^^ !variable.parameter
//                                         ^^^^ variable.parameter
      x.yield
    }
  }
}
