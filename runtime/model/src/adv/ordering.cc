// TopK, and the 950's sort of plain values.
#include <algorithm>

#include "adv/rearrangement.h"
#include "adv/row_words.h"
#include "simd/staging.h"
#include "vector/unit.h"

namespace asc_model::adv {
namespace {

// Unsigned keys in the order of the values, with 0 for a NaN.
uint64_t key_of(DType dtype, const std::byte* element, bool descending) {
    const uint64_t sign = uint64_t{1} << (bits_of(dtype) - 1), all = sign | (sign - 1);
    uint64_t key = vector::element_at(dtype, element).bits & all;
    if (simd::is_float(dtype)) {
        const uint64_t size = key & ~sign;
        const uint64_t infinity = dtype == DType::Float16    ? 0x7c00
                                  : dtype == DType::BFloat16 ? 0x7f80
                                                             : 0x7f800000;
        if (size > infinity) return 0;
        key = key & sign ? sign - size : sign + size;
    } else if (simd::is_signed(dtype)) {
        key ^= sign;
    }
    return descending ? all - key : key;
}

// The places of the first `k` of `count` values, once they are in order.
std::vector<int32_t> first_places(DType dtype, const std::byte* values, int64_t count, int64_t k,
                                  bool descending) {
    std::vector<std::pair<uint64_t, int32_t>> keyed(count);
    for (int32_t i = 0; i < count; ++i)
        keyed[i] = {key_of(dtype, values + i * size_of(dtype), descending), i};
    std::nth_element(keyed.begin(), keyed.begin() + k, keyed.end());
    std::sort(keyed.begin(), keyed.begin() + k);
    std::vector<int32_t> places(k);
    for (int64_t i = 0; i < k; ++i) places[i] = keyed[i].second;
    return places;
}

// Writes the items at `places`. The two may overlap.
void pick(std::byte* to, const void* from, int64_t width, const std::vector<int32_t>& places) {
    std::vector<std::byte> items(places.size() * width);
    for (size_t i = 0; i < places.size(); ++i)
        std::memcpy(&items[i * width], static_cast<const std::byte*>(from) + places[i] * width,
                    width);
    std::copy(items.begin(), items.end(), to);
}

void require_float(const Instruction& instruction, DType dtype) {
    if (dtype != DType::Float16 && dtype != DType::Float32) instruction.fail_dtype(dtype);
}

std::vector<int32_t> sort_into(Instruction& instruction, const Tensor& dst, const Tensor& src,
                               int64_t count, const AscendC::SortConfig& config) {
    if (is_merged(config)) {
        require_float(instruction, src.dtype);
        if (count % 32 != 0) {
            instruction.fail(Kind::Parameter, concat("cannot merge-sort ", count, " elements"),
                             concat("Pad them to ", round_up(count, 32), "."));
        }
    }
    const Operand &to = bind_elements(instruction, dst, count),
                  &from = bind_elements(instruction, src, count);
    auto places = first_places(src.dtype, from.data, count, count, config.isDescend);
    pick(to.data, from.data, size_of(src.dtype), places);
    return places;
}

}  // namespace

void top_k(Instruction& instruction, const Tensor& dst, const Tensor& dst_index, const Tensor& src,
           const Tensor& src_index, const Tensor& finish, int64_t k,
           const AscendC::tiling::TopkTiling&, const AscendC::TopKInfo& info, bool largest,
           bool has_indices, bool has_finish, bool, AscendC::TopKMode mode,
           const AscendC::TopKConfig& config) {
    const bool small = is_small(mode), is_radix = config.algo == AscendC::TopKAlgo::RADIX_SELECT;
    const int64_t rows = info.outter, width = size_of(src.dtype);
    if (!is_radix) require_float(instruction, src.dtype);
    if (config.order != AscendC::TopKOrder::UNSET)
        largest = config.order == AscendC::TopKOrder::LARGEST;
    instruction.require_range({"outter", "outter"}, rows, 1, INT32_MAX);
    instruction.require_range({"inner", "inner"}, info.inner, 32,
                              small      ? 32
                              : is_radix ? 1 << 20
                                         : 4096);
    instruction.require_range({"n", "n"}, info.n, 1, info.inner);
    instruction.require_range({"k", "k"}, k, 1, info.n);
    if (info.inner % 32 != 0) {
        instruction.fail(Kind::Parameter, concat("is given rows of ", info.inner, " elements"),
                         concat("Pad each to ", round_up(info.inner, 32), "."));
    }
    const auto bind = [&](const Tensor& tensor, int64_t count, int64_t columns,
                          int64_t pitch) -> const Operand& {
        const int64_t size = size_of(tensor.dtype);
        return instruction.bind(tensor,
                                footprint::of_rows({0, columns * size, count, pitch * size}));
    };
    const auto row_of = [](const Operand& operand, int64_t row) {
        return operand.data + operand.footprint.rows.row(row).begin;
    };
    const Operand& values = bind(dst, rows, k, small ? k : round_up(k, kBlockBytes / width));
    const Operand& indices = bind(dst_index, rows, k, small ? k : round_up(k, 8));
    const Operand& from = bind(src, rows, info.n, info.inner);
    const Operand* given =
        has_indices ? &bind(src_index, small ? rows : 1, info.n, info.inner) : nullptr;
    const Operand* done =
        has_finish && !small ? &bind_elements(instruction, finish, rows) : nullptr;

    for (int64_t row = 0; row < rows; ++row) {
        std::vector<int32_t> places =
            first_places(src.dtype, row_of(from, row), info.n, k, largest);
        pick(row_of(values, row), row_of(from, row), width, places);
        const bool is_done = done && done->data[row] != std::byte{};
        if (is_done) places.assign(k, info.n);
        if (given && !is_done) {
            pick(row_of(indices, row), row_of(*given, small ? row : 0), 4, places);
        } else {
            std::memcpy(row_of(indices, row), places.data(), 4 * k);
        }
    }
}

void top_k(Instruction& instruction, const Tensor& dst, const Tensor& dst_index, const Tensor& src,
           const Tensor& src_index, const Tensor& finish, int64_t k,
           const AscendC::tiling::TopkTiling& tiling, const AscendC::TopKInfo& info, bool largest,
           bool has_indices, bool has_finish, bool reuse, AscendC::TopKMode mode) {
    top_k(instruction, dst, dst_index, src, src_index, finish, k, tiling, info, largest,
          has_indices, has_finish, reuse, mode, AscendC::defaultTopKConfig);
}

void sort_values(Instruction& instruction, const Tensor& dst, const Tensor& src, int64_t count,
                 bool, const AscendC::SortConfig& config) {
    sort_into(instruction, dst, src, count, config);
}

void sort_values(Instruction& instruction, const Tensor& dst, const Tensor& dst_index,
                 const Tensor& src, int64_t count, bool, const AscendC::SortConfig& config) {
    const std::vector<int32_t> places = sort_into(instruction, dst, src, count, config);
    std::copy(places.begin(), places.end(),
              reinterpret_cast<int32_t*>(bind_elements(instruction, dst_index, count).data));
}

void sort_values(Instruction& instruction, const Tensor& dst, const Tensor& dst_index,
                 const Tensor& src, const Tensor& src_index, int64_t count, bool,
                 const AscendC::SortConfig& config) {
    const std::vector<int32_t> places = sort_into(instruction, dst, src, count, config);
    const Operand& to = bind_elements(instruction, dst_index, count);
    pick(to.data, bind_elements(instruction, src_index, count).data, size_of(to.dtype), places);
}

}  // namespace asc_model::adv
