x.a // RUN: x-opt %s
//     ^^^^ comment.documentation
x.a // CHECK-NEXT: x.b [[NAME:.*]] {{.+}} [[NAME]] [[#N+1]] %m[[[I]]]
//     ^^^^^^^^^^^ comment.documentation
//                 ^^^ function.builtin
//                     ^^^^^^^^^^^ variable.parameter.pattern
//                                 ^^^^^^ string.regexp
//                                        ^^^^^^^^ variable.pattern
//                                                 ^^^^^^^^ number.pattern
//                                                          ^^^ comment
//                                                            ^ !variable.pattern
//                                                             ^^^^^ variable.pattern
x.a // CHECK: %v = x.b @f to {key = 1.5} : tensor<4xf32>, !x.t, #map "s"
//            ^^ !variable
//                     ^^ function
//                        ^^ !keyword
//                            ^^^ attribute
//                                  ^^^ number
//                                         ^^^^^^ type.builtin
//                                                ^^ number
//                                                  ^^^ type.builtin
//                                                        ^^^^ type
//                                                              ^^^^ attribute
//                                                                   ^^^ string
x.a // expected-error {{why}}
//     ^^^^^^^^^^^^^^ comment.documentation
x.a // Prose about a CHECK line.
//     ^^^^^ comment
//                   ^^^^^ !comment.documentation
