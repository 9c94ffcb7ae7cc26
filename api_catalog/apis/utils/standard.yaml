version: 1
title: The standard library of kernels
description: The few parts of C++'s library that a kernel has. Python's own words serve for them.
header: kernel_operator.h

handwritten:
  printf:
    description: Prints from a kernel, or from a vector function.
    python: asc.printf(format, *values)
    declared: ["template <class... Args> void printf(const char* fmt, Args&&... args)"]
    chips: [310p, a2, 950]
    model: print.h
  Std::max:
    description: The greater of two numbers of one type.
    python: max(a, b)
    declared: ["template <typename T, typename U> constexpr auto max(const T& src0, const U& src1)"]
    chips: [310p, a2, 950]
    model: standard.h
  Std::min:
    description: The lesser of two numbers of one type.
    python: min(a, b)
    declared: ["template <typename T, typename U> constexpr auto min(const T& src0, const U& src1)"]
    chips: [310p, a2, 950]
    model: standard.h
  Std::abs:
    description: The absolute value of a signed integer or a float.
    python: abs(x)
    declared: ["template <typename T> T abs(T src)"]
    chips: [950]
    model: standard.h
  Std::sqrt:
    description: The square root of a float, or of an int64, which is then rounded down.
    python: math.sqrt(x)
    declared: ["template <typename T> T sqrt(T src)"]
    chips: [950]
    model: standard.h
  Std::make_tuple:
    description: Makes a tuple of its arguments.
    python: (a, b)
    declared: ["template <typename... Tps> constexpr tuple<Tps...> make_tuple(Tps&&... args)"]
    model: tuple.h
  Std::get:
    description: One item of a tuple.
    python: items[n]
    declared: ["template <size_t N, typename... Tps> auto& get(tuple<Tps...>& t)"]
    model: tuple.h
  DataStoreBarrier:
    description: >-
      Holds a kernel of the AI CPU until its stores can be seen by the other cores. The SDK builds no
      such kernels.
    declared: ["void DataStoreBarrier()"]
