"""ASC-IR: the `ascendc` dialect of MLIR, on xDSL, and its passes."""
