require('mlir_syntax').register()
