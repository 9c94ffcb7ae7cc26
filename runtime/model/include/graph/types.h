// The types of elements and the formats, under the names that CANN's graph engine gives them.
#pragma once

#include "asc_model/host_types.h"
#include "asc_model/tensor_kinds.h"

namespace ge {

using DataType = AscendC::TensorDataType;
using char_t = char;
using graphStatus = uint32_t;

inline constexpr graphStatus GRAPH_SUCCESS = 0;
inline constexpr graphStatus GRAPH_FAILED = 0xFFFFFFFF;

#define ASC_MODEL_ITEM(name, number, bits) inline constexpr DataType DT_##name = DataType(number);
ASC_MODEL_DTYPES(ASC_MODEL_ITEM)
ASC_MODEL_ITEM(UNDEFINED, 28, 0)
#undef ASC_MODEL_ITEM

#define ASC_MODEL_ITEM(name, number) FORMAT_##name = number,
enum Format : int32_t { ASC_MODEL_FORMATS(ASC_MODEL_ITEM) };
#undef ASC_MODEL_ITEM

}  // namespace ge

namespace asc_model {

struct TensorKind {
    const char* name;
    int bits;
};

constexpr TensorKind kind_of(ge::DataType dtype) {
#define ASC_MODEL_ITEM(name, number, bits) \
    if (dtype == ge::DT_##name) return {#name, bits};
    ASC_MODEL_DTYPES(ASC_MODEL_ITEM)
#undef ASC_MODEL_ITEM
    return {"UNDEFINED", 0};
}

constexpr TensorKind kind_of(ge::Format format) {
#define ASC_MODEL_ITEM(name, number) \
    if (format == number) return {#name, 0};
    ASC_MODEL_FORMATS(ASC_MODEL_ITEM)
#undef ASC_MODEL_ITEM
    return {"UNDEFINED", 0};
}

}  // namespace asc_model

namespace ge {

// In bytes, or -1 for a type that has no whole number of them.
constexpr int GetSizeByDataType(DataType dtype) {
    const int bits = asc_model::kind_of(dtype).bits;
    return bits > 0 && bits % 8 == 0 ? bits / 8 : -1;
}

}  // namespace ge
