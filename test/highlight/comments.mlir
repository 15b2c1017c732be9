x.a // RUN: x-opt %s
//     ^^^^ comment.documentation
x.a // CHECK-NEXT: x.b [[NAME:.*]] {{.+}} [[NAME]] [[#N+1]] %m[[[I]]]
//     ^^^^^^^^^^^ comment.documentation
//                 ^^^ function.builtin
//                     ^^^^^^^^^^^ variable.parameter.pattern
//                                 ^^^^^^ string.regexp
//                                        ^^^^^^^^ variable.pattern
//                                                 ^^^^^^^^ number.pattern
//                                                          ^^ variable
//                                                            ^ comment
//                                                             ^^^^^ variable.pattern
x.a // CHECK: %v = x.b @f to {key = 1.5} : tensor<4xf32>, !x.t, #map "s"
//            ^^ variable
//                     ^^ function
//                        ^^ keyword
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
x.a // CHECK: %[[V:.*]] = x.b @[[F]], #[[M]], ![[T]], %{{.*}}
//            ^ variable
//                            ^ function
//                                    ^ attribute
//                                            ^ type
//                                                    ^ variable
x.a // CHECK-SAME: ins(%a : !x.struct<(ptr, a: array<2 x i8>)>) to tile<i1> -> tile<i1>
//                 ^^^ keyword
//                                     ^^^ type
//                                          ^ attribute
//                                             ^^^^^ type
//                                                     ^ number
//                                                              ^^ keyword
//                                                                             ^^^^ type
x.a // CHECK: only some prose
//            ^^^^^^^^^^^^^^^ comment
