// RUN: opt --passes simplify-division

func.func private @halve(%n: i32) -> i32 {
  %two = ascendc.constant {value = 2 : i32} -> i32
  // Every caller passes a value that is not negative.
  // CHECK: %half = ascendc.scalar.div %n, %two
  %half = ascendc.scalar.floor_div %n, %two : i32, i32 -> i32
  return %half : i32
}

func.func private @threads(%n: i32, %m: i32) attributes {ascendc.function_kind = "simt_vf"} {
  %two = ascendc.constant {value = 2 : i32} -> i32
  // The numbers of threads come before these arguments.
  // CHECK: %first = ascendc.scalar.div %n, %two
  %first = ascendc.scalar.floor_div %n, %two : i32, i32 -> i32
  // CHECK: %second = ascendc.scalar.floor_div %m, %two
  %second = ascendc.scalar.floor_div %m, %two : i32, i32 -> i32
  ascendc.end
}

func.func @kernel(%n: i32) {
  %zero = ascendc.constant {value = 0 : i32} -> i32
  %two = ascendc.constant {value = 2 : i32} -> i32
  // CHECK: %argument = ascendc.scalar.floor_div %n, %two
  %argument = ascendc.scalar.floor_div %n, %two : i32, i32 -> i32
  %up = ascendc.variable %zero : i32 -> !ascendc.variable<i32>
  %down = ascendc.variable %zero : i32 -> !ascendc.variable<i32>
  ascendc.for %zero, %n, %two : i32, i32, i32 {
  ^bb0(%i: i32):
    // CHECK: %index = ascendc.scalar.mod %i, %two
    %index = ascendc.scalar.floor_mod %i, %two : i32, i32 -> i32
    %u = ascendc.load %up : !ascendc.variable<i32> -> i32
    %d = ascendc.load %down : !ascendc.variable<i32> -> i32
    // CHECK: %growing = ascendc.scalar.div %u, %two
    %growing = ascendc.scalar.floor_div %u, %two : i32, i32 -> i32
    // The store that makes it negative comes later.
    // CHECK: %shrinking = ascendc.scalar.floor_div %d, %two
    %shrinking = ascendc.scalar.floor_div %d, %two : i32, i32 -> i32
    %more = ascendc.scalar.add %u, %i : i32, i32 -> i32
    %less = ascendc.scalar.sub %d, %i : i32, i32 -> i32
    ascendc.store %up, %more : !ascendc.variable<i32>, i32
    ascendc.store %down, %less : !ascendc.variable<i32>, i32
    %r = func.call @halve(%more) : (i32) -> i32
  }
  ascendc.for %two, %n, %n : i32, i32, i32 {
  ^bb0(%j: i32):
    // CHECK: %either_way = ascendc.scalar.floor_mod %j, %two
    %either_way = ascendc.scalar.floor_mod %j, %two : i32, i32 -> i32
  }
  ascendc.vf_call %n, %two, %two, %two, %n {callee = @threads} : i32, i32, i32, i32, i32
  // A call that is given a variable may write any value to it.
  %output = ascendc.variable -> !ascendc.variable<i32>
  ascendc.verbatim %output {text = "$0 = -1;"} : !ascendc.variable<i32>
  %given = ascendc.load %output : !ascendc.variable<i32> -> i32
  // CHECK: %written = ascendc.scalar.floor_div %given, %two
  %written = ascendc.scalar.floor_div %given, %two : i32, i32 -> i32
  ascendc.end
}
