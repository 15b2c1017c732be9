func.func @aligned(%a: f32,
                   %b: f32) {
  %0 = linalg.reduce ins(%a : f32) dimensions = [1]
    (%in: f32) {
      linalg.yield %in : f32
    }
  %1 = flow.dispatch.workgroups() : () -> f32 =
      (%arg: f32) {
    flow.return
  }
  %2 = stablehlo.while(%i = %a) : f32
   cond {
    stablehlo.return
  } do {
    stablehlo.return
  }
  acme.call ins(%a : f32)
            outs(%b : f32)
}
