// The host's generated size functions, and what they share: each checks a request, and asks a rule.
#include <optional>

#include "adv/matrix_scratch_rules.h"
#include "asc_model/host_api.h"
#include "tiling/refusal.h"

namespace asc_model::host {
namespace {

// With no platform it is the default chip's. It says why, if it gives nothing.
template <typename Rule>
std::optional<scratch::Need> size_scratch(const char* function,
                                          const platform_ascendc::PlatformAscendC* platform,
                                          int64_t elements, int64_t width, Rule rule) {
    if (!platform) platform = platform_ascendc::PlatformAscendCManager::GetInstance();
    if (width != 1 && width != 2 && width != 4 && width != 8) {
        refuse(function, "no type that it knows has ", width,
               " bytes. Give the size of one element.");
    } else if (elements < 1 || elements > INT32_MAX) {
        refuse(function, "the shape has ", elements,
               " elements. Give that of one tile, with the dimensions that the API takes.");
    } else {
        const scratch::Need need =
            rule({static_cast<int>(platform->GetCurNpuArch()), elements, width});
        if (need.most <= UINT32_MAX) return need;
        refuse(function, "it would take ", need.most, " bytes. Give the shape of one tile.");
    }
    return std::nullopt;
}

// The number of elements, or 0 if the shape is not that of a matrix.
int64_t matrix_size(const ge::Shape& shape) {
    return shape.GetDimNum() == 2 && shape.GetDim(0) > 0 ? shape.GetShapeSize() : 0;
}

int64_t last_dim(const ge::Shape& shape) { return shape.GetDim(shape.GetDimNum() - 1); }

bool is_scalar(const ge::Shape& shape) { return shape.GetShapeSize() <= 1; }

// Of two operands, the one that is not a scalar.
const ge::Shape& tensor_among(const ge::Shape& first, const ge::Shape& second) {
    return is_scalar(first) ? second : first;
}

int64_t width_of(ge::DataType type) {
    using Type = ge::DataType;
    switch (type) {
        case Type::DT_INT8:
        case Type::DT_UINT8:
        case Type::DT_BOOL:
        case Type::DT_INT4:
            return 1;
        case Type::DT_FLOAT16:
        case Type::DT_BF16:
        case Type::DT_INT16:
        case Type::DT_UINT16:
            return 2;
        case Type::DT_INT64:
        case Type::DT_UINT64:
            return 8;
        default:
            return 4;
    }
}

}  // namespace
}  // namespace asc_model::host

#include "asc_model/host_scratch_sizes.inc"
