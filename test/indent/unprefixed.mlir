acme.module @tiles {
  entry @kernel(%p: tile<i32>) {
    %0 = constant <i32: 1> : tile<i32>
    for %i in (%0 to %0, step %0) : tile<i32> {
      store %p, %i : tile<i32>
      continue
    }
    print "done"
  }
}
