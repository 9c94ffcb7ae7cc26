// RUN: opt --emit
// A value is written where it is used, unless something that must follow it comes between.

// CHECK-LABEL: int32_t across_a_write(
func.func @across_a_write(%t: !ascendc.local_tensor<i32>, %n: i32) -> i32 {
  // CHECK-NEXT: int32_t v3 = v1.GetValue(v2);
  %old = ascendc.local_tensor.get_value %t, %n : !ascendc.local_tensor<i32>, i32 -> i32
  %square = ascendc.scalar.mul %n, %n : i32, i32 -> i32
  // CHECK-NEXT: v1.SetValue(v2, v2);
  ascendc.local_tensor.set_value %t, %n, %n : !ascendc.local_tensor<i32>, i32, i32
  %sum = ascendc.scalar.add %old, %square : i32, i32 -> i32
  %result = ascendc.scalar.sub %n, %sum : i32, i32 -> i32
  // CHECK-NEXT: return v2 - (v3 + v2 * v2);
  return %result : i32
}

// CHECK-LABEL: int32_t across_a_store(
func.func @across_a_store(%n: i32) -> i32 {
  // CHECK-NEXT: int32_t v2 = v1;
  %v = ascendc.variable %n : i32 -> !ascendc.variable<i32>
  // CHECK-NEXT: int32_t v3 = v2;
  %before = ascendc.load %v : !ascendc.variable<i32> -> i32
  %read = ascendc.load %v : !ascendc.variable<i32> -> i32
  %next = ascendc.scalar.add %read, %n : i32, i32 -> i32
  // CHECK-NEXT: v2 += v1;
  ascendc.store %v, %next : !ascendc.variable<i32>, i32
  // CHECK-NEXT: return v3;
  return %before : i32
}
