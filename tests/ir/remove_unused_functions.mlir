// RUN: opt --passes remove-unused-functions

// CHECK-NOT: @only_called_by_unused
// CHECK-NOT: @unused
// CHECK: func.func private @deep
// CHECK: func.func private @used
// CHECK: func.func @kernel
func.func private @only_called_by_unused() {
  ascendc.end
}
func.func private @unused() {
  func.call @only_called_by_unused() : () -> ()
  ascendc.end
}
func.func private @deep() {
  ascendc.end
}
func.func private @used() {
  func.call @deep() : () -> ()
  ascendc.end
}
func.func @kernel() {
  func.call @used() : () -> ()
  ascendc.end
}
