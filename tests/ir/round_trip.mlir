// RUN: opt
// Every hand-written op and type is printed as it was parsed.

// CHECK-LABEL: func.func @everything(%x: !ascendc.address<f16>, %n: i32, %q: !ascendc.tque<VECIN, 2, 0>,
// CHECK-SAME: %t: !ascendc.local_tensor<4x?xf16>
func.func @everything(%x: !ascendc.address<f16>, %n: i32, %q: !ascendc.tque<VECIN, 2, 0>, %t: !ascendc.local_tensor<4x?xf16>) -> i32 {
  // CHECK-NEXT: %one = ascendc.constant {value = 1 : i32} -> i32
  %one = ascendc.constant {value = 1 : i32} -> i32
  // CHECK-NEXT: ascendc.reset_mask
  ascendc.reset_mask
  // CHECK-NEXT: %v = ascendc.variable %one : i32 -> !ascendc.variable<i32>
  %v = ascendc.variable %one : i32 -> !ascendc.variable<i32>
  // CHECK-NEXT: %tile = ascendc.tque_bind.deque_new %q {T = f16} : !ascendc.tque<VECIN, 2, 0> -> !ascendc.local_tensor<f16>
  %tile = ascendc.tque_bind.deque_new %q {T = f16} : !ascendc.tque<VECIN, 2, 0> -> !ascendc.local_tensor<f16>
  // CHECK-NEXT: ascendc.scope attributes {label = "done"} {
  ascendc.scope attributes {label = "done"} {
    // CHECK-NEXT: ascendc.for %one, %n, %one : i32, i32, i32 {
    // CHECK-NEXT: ^{{.*}}(%i: i32):
    ascendc.for %one, %n, %one : i32, i32, i32 {
    ^bb0(%i: i32):
      // CHECK-NEXT: %c = ascendc.scalar.lt %i, %n : i32, i32 -> i1
      %c = ascendc.scalar.lt %i, %n : i32, i32 -> i1
      // CHECK-NEXT: ascendc.if %c : i1 {
      // CHECK-NEXT: ascendc.exit {label = "done"}
      ascendc.if %c : i1 {
        ascendc.exit {label = "done"}
      } {
        // CHECK: ascendc.return %i : i32
        ascendc.return %i : i32
      }
    }
  }
  // CHECK: func.return %n : i32
  return %n : i32
}
