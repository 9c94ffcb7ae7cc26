// RUN: opt --emit

// CHECK-LABEL: void by_count(AscendC::LocalTensor<float> v1, AscendC::LocalTensor<float> v2, AscendC::LocalTensor<float> v3, int32_t v4) {
// CHECK-NEXT: AscendC::Add(v1, v2, v3, v4);
// CHECK-NEXT: return;
// CHECK-NEXT: }
func.func @by_count(%z: !ascendc.local_tensor<256xf32>, %x: !ascendc.local_tensor<256xf32>, %y: !ascendc.local_tensor<256xf32>, %n: i32) {
  ascendc.add_l2 %z, %x, %y, %n : !ascendc.local_tensor<256xf32>, !ascendc.local_tensor<256xf32>, !ascendc.local_tensor<256xf32>, i32
  return
}

// CHECK-LABEL: void templates(
func.func @templates(%t: !ascendc.local_tensor<f16>, %p: !ascendc.binary_repeat_params, %wide: i64) {
  %zero = ascendc.constant {value = 0 : i32} -> i32
  %bits = ascendc.constant {value = 18446744073709551615 : ui64} -> ui64
  // A bare 0 would also match the overload that takes an array, and no argument is narrowed.
  // CHECK-NEXT: AscendC::Add<half, false>(v1, v1, v1, uint64_t{0}, v3, v2);
  ascendc.add_l0 %t, %t, %t, %zero, %wide, %p {isSetMask = false} : !ascendc.local_tensor<f16>, !ascendc.local_tensor<f16>, !ascendc.local_tensor<f16>, i32, i64, !ascendc.binary_repeat_params
  // CHECK-NEXT: uint64_t v4[2] = {0xffffffffffffffff};
  // CHECK-NEXT: AscendC::Add(v1, v1, v1, v4, 0, v2);
  %mask = ascendc.aggregate %bits : ui64 -> !ascendc.array<2xui64>
  ascendc.add_l1 %t, %t, %t, %mask, %zero, %p {isSetMask = true} : !ascendc.local_tensor<f16>, !ascendc.local_tensor<f16>, !ascendc.local_tensor<f16>, !ascendc.array<2xui64>, i32, !ascendc.binary_repeat_params
  // CHECK-NEXT: AscendC::SetAtomicAdd<bfloat16_t>();
  ascendc.set_atomic_add {T = bf16}
  // CHECK-NEXT: AscendC::SetFlag<AscendC::HardEvent::MTE2_V>(0);
  ascendc.set_flag %zero {event = "MTE2_V"} : i32
  // CHECK-NEXT: AscendC::PipeBarrier<PIPE_ALL>();
  ascendc.pipe_barrier {pipe = "PIPE_ALL"}
  ascendc.end
}
