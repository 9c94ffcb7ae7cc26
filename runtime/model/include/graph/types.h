// The types of elements, under the names that CANN's graph engine gives them.
#pragma once

#include "asc_model/host_types.h"

namespace ge {

using DataType = AscendC::TensorDataType;

inline constexpr DataType DT_FLOAT = DataType::DT_FLOAT;
inline constexpr DataType DT_FLOAT16 = DataType::DT_FLOAT16;
inline constexpr DataType DT_INT8 = DataType::DT_INT8;
inline constexpr DataType DT_INT32 = DataType::DT_INT32;
inline constexpr DataType DT_UINT8 = DataType::DT_UINT8;
inline constexpr DataType DT_INT16 = DataType::DT_INT16;
inline constexpr DataType DT_UINT16 = DataType::DT_UINT16;
inline constexpr DataType DT_UINT32 = DataType::DT_UINT32;
inline constexpr DataType DT_INT64 = DataType::DT_INT64;
inline constexpr DataType DT_UINT64 = DataType::DT_UINT64;
inline constexpr DataType DT_BOOL = DataType::DT_BOOL;
inline constexpr DataType DT_BF16 = DataType::DT_BF16;
inline constexpr DataType DT_INT4 = DataType::DT_INT4;

}  // namespace ge
