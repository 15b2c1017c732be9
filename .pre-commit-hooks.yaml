# The hooks run the `mlir-syntax` that is on PATH.
- id: mlir-syntax-check
  name: mlir-syntax check
  description: Report faults in MLIR, and the lines of a lit test that FileCheck ignores or refuses.
  entry: mlir-syntax check --filecheck
  language: system
  files: \.(mlir|ttir|ttgir|cir|qke)$
  # The command uses every core by itself.
  require_serial: true
- id: mlir-syntax-fix
  name: mlir-syntax check --fix
  description: As mlir-syntax-check, after making the fixes that are certain.
  entry: mlir-syntax check --fix
  language: system
  files: \.(mlir|ttir|ttgir|cir|qke)$
  require_serial: true
- id: mlir-syntax-fmt
  name: mlir-syntax fmt
  description: Indent MLIR files in place, and remove trailing space.
  entry: mlir-syntax fmt
  language: system
  files: \.(mlir|ttir|ttgir|cir|qke)$
  require_serial: true
