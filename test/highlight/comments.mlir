x.a // RUN: x-opt %s
//     ^^^^ comment.documentation
x.a // CHECK-NEXT: x.b [[NAME:.*]] {{.+}}
//     ^^^^^^^^^^^ comment.documentation
//                 ^^^ comment
//                 ^^^ !function.builtin
//                     ^^^^^^^^^^^ comment.documentation
//                                 ^^^^^^ comment.documentation
x.a // expected-error {{why}}
//     ^^^^^^^^^^^^^^ comment.documentation
x.a // Prose about a CHECK line.
//     ^^^^^ comment
//                   ^^^^^ !comment.documentation
