#map = affine_map<(d0) -> (d0)>
#set = affine_set<(d0) : (d0 >= 0, d0 <= 8)>
#traits = {
  maps = [#map, #map],
  acme.flag,
  note = "} // ("
}
module attributes {acme.kind = "test"} {
  func.func @wrapped(%a: tensor<4xf32>,
                     %b: tensor<4xf32>)
    -> tensor<4xf32> {
    // CHECK: linalg.generic {
    // CHECK-SAME: ins(
    %0 = linalg.generic #traits
      ins(%a : tensor<4xf32>)
      outs(%b : tensor<4xf32>) {
    ^bb0(%in: f32,
         %out: f32):
      linalg.yield %in : f32
    } -> tensor<4xf32>

    %1 = scf.for %i = %c0 to %c4 step %c1
      iter_args(%x = %0,
                %y = %0) -> (tensor<4xf32>) { // why
      linalg.matmul
        ins(%x, %y : tensor<4xf32>, tensor<4xf32>)
        outs(%x : tensor<4xf32>)
      %z, %w:2 = acme.split %x
        : tensor<4xf32>
        to tensor<2xf32>
      %long =
        acme.add %z,
        %w#0 :
        tensor<2xf32>
      acme.barrier<%z : tensor<2xf32>>
      acme.tile <- (%z)
      "acme.spaced" (%z) : (i1) -> ()
      acme.store %z
        into %m[%i]
        offset = 4
      scf.yield %x : tensor<4xf32>
    }
    acme.configure {
      sizes = [
        [1, 2],
        [3, 4]
      ],
      nested = {
        depth = 2
      }
    }
    "acme.two"() ({
    ^entry:
      "acme.first"() : () -> ()
    }, {
      "acme.second"() : () -> ()
    }) : () -> ()
    scf.index_switch %n
    case 2 {
      scf.yield
    }
    default {
      scf.yield
    }
    scf.if %c {
      acme.once { acme.yield }
    } else {
      %d = arith.constant dense<[[1, 2],
                                 [3, 4]]> : tensor<2x2xi8>
    }
    cf.cond_br %c, ^left,
      ^right
  ^left:
    cf.switch %i : i32, [
      default: ^right,
      1: ^right
    ]
  ^right:
    return %1 : tensor<4xf32>
  }
  func.func @brace_below(
    %a: i32
  )
  {
    return
  }
}

// -----

acme.module @tiles {
  entry @kernel(%p: tile<i32>) {
    %0 = constant <i32: 1> : tile<i32>
    for %i in (%0 to %0, step %0) : tile<i32>
      iter_values(%v = %0) {
      store %p, %i : tile<i32>
      continue
    }
    print "done"
  }
}

{-#
  dialect_resources: {
    builtin: {
      blob: "0x04000000"
    }
  }
#-}
