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
