!tile = !x.tile<4xf16, tensor<i1>, row>
// <- type
//      ^^^^^^^ type
//      ^^^^^^^ !type.builtin
//              ^^ number
//                ^^^ type.builtin
//                     ^^^^^^ type.builtin
//                                 ^^^ keyword
#map = affine_map<(i) -> (i mod 2)>
// <- attribute
//     ^^^^^^^^^^ attribute
//                          ^^^ operator
//                              ^ number
#all = {flag, "key" = #x.mode<fast>, text = "a\n"}
//      ^^^^ attribute
//            ^^^^^ attribute
//            ^^^^^ !string
//                    ^^^^^^^ attribute
//                                          ^^ string
//                                            ^^ string.escape
#data = [dense<1.5> : tensor<2xf32>, array<i8: 1>, unit, true]
//       ^^^^^ constant.builtin
//             ^^^ number
//                    ^^^^^^ type.builtin
//                                   ^^^^^ constant.builtin
//                                                 ^^^^ constant.builtin
//                                                       ^^^^ constant.builtin
x.compare olt, dims = [0], math<fast>, vector(%n)
//        ^^^ keyword
//        ^^^ !attribute
//             ^^^^ attribute
//             ^^^^ !keyword
//                         ^^^^ attribute
//                                     ^^^^^^ !type.builtin
