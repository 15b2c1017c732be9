auto tagged = R"mlir(acme.tagged loc("f(x)") : f32)mlir", after_tagged;
auto bare = R"(
  func.func @bare() // )", after_bare;
auto other = R"IR(module { acme.other })IR";
auto prose = R"(acme.prose is at 50%)";
