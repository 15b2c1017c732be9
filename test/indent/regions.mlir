#map = affine_map<(d0) -> (d0)>
module {
  func.func @branches(%c: i1, %n: index) {
    scf.if %c {
      "acme.two"() ({
      ^bb0(%a: i32):
        "acme.first"() : () -> ()
      }, {
        "acme.second"() : () -> ()
      }) : () -> ()
    } else {
      acme.once { acme.yield }
    }

    cf.br ^exit
  ^exit:  // pred: ^bb0
    return
  }
}

{-#
  dialect_resources: {
    builtin: {
      blob: "0x04000000"
    }
  }
#-}
