version: 1
title: Tiling macros
description: >-
  How a kernel in C++ reads the struct that its host side filled in, and picks a branch by its
  tiling key. A Python kernel takes an `asc.Struct` and `asc.ConstExpr` parameters instead.
header: kernel_operator.h

handwritten:
  GET_TILING_DATA:
    description: Declares a copy of the tiling data, of the default type.
    declared: ["GET_TILING_DATA(name, address)"]
    model: tiling.h
  GET_TILING_DATA_WITH_STRUCT:
    description: Declares a copy of the tiling data, of a given type.
    declared: ["GET_TILING_DATA_WITH_STRUCT(type, name, address)"]
    model: tiling.h
  GET_TILING_DATA_MEMBER:
    description: Declares a copy of one member of the tiling data.
    declared: ["GET_TILING_DATA_MEMBER(type, member, name, address)"]
    model: tiling.h
  GET_TILING_DATA_PTR_WITH_STRUCT:
    description: Declares a pointer to the tiling data, and copies nothing.
    declared: ["GET_TILING_DATA_PTR_WITH_STRUCT(type, name, address)"]
    model: tiling.h
  COPY_TILING_WITH_STRUCT:
    description: Copies a struct within the tiling data to the stack, and declares a pointer to it.
    declared: ["COPY_TILING_WITH_STRUCT(type, source, name)"]
    model: tiling.h
  COPY_TILING_WITH_ARRAY:
    description: Copies an array within the tiling data to the stack, and declares a pointer to it.
    declared: ["COPY_TILING_WITH_ARRAY(type, count, source, name)"]
    model: tiling.h
  REGISTER_TILING_DEFAULT:
    description: >-
      Names the default type of the tiling data. On the model it must be in scope where
      `GET_TILING_DATA` stands.
    declared: ["REGISTER_TILING_DEFAULT(type)"]
    model: tiling.h
  REGISTER_TILING_FOR_TILINGKEY:
    description: >-
      Names the type of the tiling data for the keys that a condition on `TILING_KEY_VAR` picks.
    declared: ["REGISTER_TILING_FOR_TILINGKEY(\"condition\", type)"]
    model: tiling.h
  REGISTER_NONE_TILING:
    description: Says that the tiling data has no default type.
    declared: ["REGISTER_NONE_TILING"]
    chips: [a2, 950]
    model: tiling.h
  TILING_KEY_IS:
    description: >-
      Whether the launch has this tiling key. On the model that is the macro `TILING_KEY_VAR` if the
      build defines it, and otherwise what `ICPU_SET_TILING_KEY` was given, or 0.
    declared: ["TILING_KEY_IS(key)"]
    model: tiling.h
  TILING_KEY_LIST:
    description: Whether the launch has one of two tiling keys.
    declared: ["TILING_KEY_LIST(first, second)"]
    chips: [a2, 950]
    model: tiling.h
