// The host's generated size functions, and what they share: each checks a request, and asks a rule.
#include <algorithm>
#include <optional>

#include "adv/matrix_scratch_rules.h"
#include "adv/row_scratch_rules.h"
#include "asc_model/host_api.h"
#include "tiling/refusal.h"
#include "tiling/request.h"

namespace asc_model::host {
namespace {

using Widths = std::initializer_list<int64_t>;

// With no platform it is the manager's. The first of `widths` is that of the elements. It says
// why, if it gives nothing.
template <typename Rule>
std::optional<scratch::Need> size_scratch(const char* function,
                                          const platform_ascendc::PlatformAscendC* platform,
                                          int64_t elements, Widths widths, Widths known,
                                          Rule rule) {
    if (!platform) platform = platform_ascendc::PlatformAscendCManager::GetInstance();
    const int64_t* unknown = std::find_if(widths.begin(), widths.end(), [&](int64_t width) {
        return std::count(known.begin(), known.end(), width) == 0;
    });
    if (unknown != widths.end()) {
        refuse(function, "no type that it knows has ", *unknown,
               " bytes. Give the size of one element.");
    } else if (elements < 1 || elements > INT32_MAX) {
        refuse(function, "the shape has ", elements,
               " elements. Give that of one tile, with the dimensions that the API takes.");
    } else {
        const scratch::Need need =
            rule({static_cast<int>(platform->GetCurNpuArch()), elements, *widths.begin()});
        if (need.most <= UINT32_MAX) return need;
        refuse(function, "it would take ", need.most, " bytes. Give the shape of one tile.");
    }
    return std::nullopt;
}

// It is 0 if any length is less than 1, and does not overflow.
int64_t elements_of(const ge::Shape& shape) {
    int64_t elements = shape.GetDimNum() > 0;
    for (const int64_t length : shape.GetDims())
        elements = scratch::product(elements, std::max<int64_t>(length, 0));
    return elements;
}

// The number of elements, or 0 if the shape is not that of a matrix.
int64_t matrix_size(const ge::Shape& shape) {
    return shape.GetDimNum() == 2 ? elements_of(shape) : 0;
}

int64_t last_dim(const ge::Shape& shape) { return shape.GetDim(shape.GetDimNum() - 1); }

scratch::Table as_rows(const ge::Shape& shape) {
    return {elements_of(shape) / last_dim(shape), last_dim(shape)};
}

bool is_scalar(const ge::Shape& shape) { return shape.GetShapeSize() <= 1; }

// Of two operands, the one that is not a scalar.
const ge::Shape& tensor_among(const ge::Shape& first, const ge::Shape& second) {
    return is_scalar(first) ? second : first;
}

}  // namespace
}  // namespace asc_model::host

#include "asc_model/host_scratch_sizes.inc"
