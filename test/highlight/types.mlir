x.a : !x.struct<packed (i32, ptr, array<4 x i8>)>
//              ^^^^^^ keyword
//                           ^^^ type
//                                ^^^^^ type
//                                      ^^^ number
//                                          ^^ type.builtin
x.a : !x.bundle<data flip: uint<8>, clk: clock, index: i1>
//              ^^^^ attribute
//                   ^^^^ keyword
//                         ^^^^ type
//                                  ^^^ attribute
//                                       ^^^^^ type
//                                              ^^^^^ attribute
x.a : !x.list<list<vtensor<[2],unk>>>, !x.box<none>, #x.math<none>
//                 ^^^^^^^ type
//                             ^^^ type
//                                            ^^^^ type.builtin
//                                                           ^^^^ keyword
x.a : !x.list<list<tensor<*xf32>>>, !x.ref<vector<[4]xf16>>
//                 ^^^^^^ type.builtin
//                        ^^ number
//                          ^^^ type.builtin
//                                                   ^ number
//                                                    ^^^ type.builtin
x.a : !x.view<tile = (4), pad = zero, Shared>, !x.port<in i1>, !x.buffer<4xf32, shared>
//            ^^^^ attribute
//                              ^^^^ keyword
//                                    ^^^^^^ keyword
//                                                     ^^ keyword
//                                                                              ^^^^^^ keyword
x.a : !x.uniform<i8:f32, 0.5>, !x.uniform<u8:f32, 0.5>
//               ^^ type.builtin
//                                        ^^ type
x.a #x.constant<dense<1> : tensor<i1>>, #x.pair<[vector<2xi1>], first: 1>
//              ^^^^^ constant.builtin
//                         ^^^^^^ type.builtin
//                                               ^^^^^^ type.builtin
//                                                              ^^^^^ attribute
x.a %p round<up> : tile<128xi32>, view<tile = (8)> -> l32
//     ^^^^^ attribute
//                 ^^^^ type
//                      ^^^^ number
//                                ^^^^ type
//                                     ^^^^ attribute
//                                                    ^^^ type
x.a -> (tile<ptr<f32>>), kind: add : benefit(1)
//      ^^^^ type
//           ^^^ type
//                             ^^^ keyword
//                                   ^^^^^^^ keyword
x.f @f(%a: list<int>, %b: mxi8)
//         ^^^^ type
//              ^^^ type
//                        ^^^^ type.builtin
"x.a"() : () -> f33
//              ^^^ type
x.module @m(in %a: !x.array<!x.int x 4>, out sum: i8) mode : i1
//                                 ^ number
//                                       ^^^ keyword
//                                           ^^^ attribute
//                                                    ^^^^ keyword
