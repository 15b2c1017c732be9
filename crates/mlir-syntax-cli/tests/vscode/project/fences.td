let description = [{
  Prose about acme.before.
  ```mlir
  %0 = acme.fenced
  ```
  Prose about acme.after.
  ```mlir
  acme.unclosed
}];
acme.outside
