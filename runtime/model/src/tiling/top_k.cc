// The scratch sizes of the sorts, and the tiling of TopK.
#include "adv/rearrangement_scratch_rules.h"
#include "tiling/request.h"

namespace AscendC {
namespace {

using namespace asc_model;
using host::Request;
using platform_ascendc::PlatformAscendC;

constexpr int kArchOf950 = 3510;

Request top_k_request(const char* function, int64_t rows, int64_t columns, TopKMode mode,
                      int64_t width, std::initializer_list<int64_t> widths = {2, 4}) {
    Request request(function, ge::Shape({rows, columns}), 2, width, widths);
    request.require(columns % 32 == 0 && (mode == TopKMode::TOPK_NORMAL || columns == 32),
                    "a row has ", columns,
                    " elements. Pad it to a multiple of 32, and in the small mode use 32.");
    return request;
}

// The `word`th `bits` bits of a mask that picks one of every `step` items, of the first k records.
uint32_t mask_word(int64_t k, int step, int word, int bits = 32) {
    uint32_t mask = 0;
    for (int bit = 0; bit < bits; bit += step)
        mask |= uint32_t{word * bits + bit < k * step} << bit;
    return mask;
}

}  // namespace

// A record has 8 bytes, and on the 310P 8 elements.
uint32_t GetSortTmpSize(const PlatformAscendC& platform, uint32_t count, uint32_t width) {
    const Request request(__func__, ge::Shape({count}), 1, width);
    return request.size(8 * request[0] * (request.of(platform).is_310p() ? width : 1));
}

uint32_t GetConcatTmpSize(const PlatformAscendC& platform, uint32_t count, uint32_t width) {
    const Request request(__func__, ge::Shape({count}), 1, width);
    return request.size(request.of(platform).is_310p() ? 8 * request[0] * width : 0);
}

void GetSortMaxMinTmpSize(const ge::Shape& shape, TensorDataType value, TensorDataType index,
                          bool reuse, const SortConfig& config, uint32_t& most, uint32_t& least) {
    const Request request(__func__, shape, 0, host::bytes_in(value), {1, 2, 4, 8});
    const auto [rows, columns] = request.table();
    const int64_t index_width = config.hasSrcIndex ? host::bytes_in(index) : 4 * config.hasDstIndex;
    request.give(scratch::sorting({kArchOf950, 0, request.width()}, rows * columns,
                                  config.type == SortType::MERGE_SORT, reuse, index_width,
                                  config.hasSrcIndex),
                 most, least);
}

bool GetTopKMaxMinTmpSize(const PlatformAscendC& platform, int32_t columns, int32_t rows, bool,
                          bool has_indices, TopKMode mode, bool largest, uint32_t width,
                          uint32_t& most, uint32_t& least) {
    const Request request = top_k_request(__func__, rows, columns, mode, width);
    return request.give(scratch::top_k(request.of(platform), request.table(),
                                       mode == TopKMode::TOPK_NSMALL, has_indices, largest),
                        most, least);
}

bool GetTopKMaxMinTmpSize(int32_t columns, int32_t rows, int32_t k, bool reuse, bool has_indices,
                          TopKMode mode, bool largest, TensorDataType type,
                          const TopKConfig& config, uint32_t& most, uint32_t& least) {
    const Request request =
        top_k_request(__func__, rows, columns, mode, host::bytes_in(type), {1, 2, 4, 8});
    const bool is_unsigned = type == TensorDataType::DT_UINT8 ||
                             type == TensorDataType::DT_UINT16 ||
                             type == TensorDataType::DT_UINT32 || type == TensorDataType::DT_UINT64;
    const scratch::Selection how{config.algo == TopKAlgo::RADIX_SELECT, config.sorted, !is_unsigned,
                                 reuse};
    return request.give(
        scratch::configured_top_k({kArchOf950, 0, request.width()}, request.table(), k,
                                  mode == TopKMode::TOPK_NSMALL, has_indices, largest, how),
        most, least);
}

bool TopKTilingFunc(const PlatformAscendC& platform, int32_t columns, int32_t rows, int32_t k,
                    uint32_t width, bool has_indices, TopKMode mode, bool largest,
                    tiling::TopkTiling& t) {
    t = {};
    Request request = top_k_request(__func__, rows, columns, mode, width, {1, 2, 4, 8});
    if (!request.require(k >= 1 && k <= columns, "k is ", k, ". Make it 1 to ", columns, "."))
        return false;
    const scratch::Of of = request.of(platform);
    const bool small = mode == TopKMode::TOPK_NSMALL;
    const int64_t count = small ? int64_t{rows} * columns : columns;
    const int32_t record = of.is_310p() ? 8 : 8 / width;  // In elements.
    t.tmpLocalSize = scratch::top_k(of, request.table(), small, has_indices, largest).least / width;
    t.allDataSize = request[0] * request[1];
    t.innerDataSize = count * record;
    t.sortRepeat = count / (of.is_310p() ? 16 : 32);
    t.copyUbToUbBlockCount = count * record * width / kBlockBytes;
    t.kAlignFourBytes = round_up(k, 8);
    t.kAlignTwoBytes = round_up(k, 16);
    t.maskOffset = request[0] * (small ? k : width == 2 ? t.kAlignTwoBytes : t.kAlignFourBytes);
    if (!small) {
        t.mrgSortRepeat = columns / 4;
        t.maskVreducev2FourBytes = 2 * int64_t{k};
        t.maskVreducev2TwoBytes = 4 * int64_t{k};
        t.mrgSortSrc1offset = t.mrgSortTwoQueueSrc1Offset = record;
        t.mrgSortSrc2offset = 2 * record;
        t.mrgSortSrc3offset = 3 * record;
        t.mrgFourQueueTailPara1 = 2 * count;
        t.mrgFourQueueTailPara2 = 4 / width;
        t.srcIndexOffset = 2 * count * record;
    } else if (of.is_310p()) {
        t.topkNSmallSrcIndexOffset = count * (record + 1);
        t.srcIndexOffset = count * (record + 4 / width);
        t.mrgSortTwoQueueSrc1Offset = 16 * record;
        t.mrgSortSrc1offset = columns * record;
        t.vreduceIdxMask0 = mask_word(k, 1, 0);
        t.vreduceValMask0 = mask_word(k, 1, 0, 8 * std::min(width, 4u));
        t.vreduceValMask1 = mask_word(k, 1, 1, 8 * std::min(width, 4u));
    } else {
        t.topkMrgSrc1MaskSizeOffset = count * (record + !largest);
        t.topkNSmallSrcIndexOffset = t.topkMrgSrc1MaskSizeOffset + 64 / width;
        t.vreduceValMask0 = mask_word(k, 2, 0);
        t.vreduceValMask1 = mask_word(k, 2, 1);
        t.vreduceIdxMask0 = t.vreduceValMask0 << 1;
        t.vreduceIdxMask1 = t.vreduceValMask1 << 1;
        int word = 0;
        for (uint16_t* part :
             {&t.vreducehalfValMask0, &t.vreducehalfValMask1, &t.vreducehalfValMask2,
              &t.vreducehalfValMask3, &t.vreducehalfValMask4, &t.vreducehalfValMask5,
              &t.vreducehalfValMask6, &t.vreducehalfValMask7})
            *part = mask_word(k, 4, word++, 16);
        // A2 negates the values into room of 4 bytes each, of which the tiling counts what is used.
        if (!of.is_950())
            t.tmpLocalSize = t.topkNSmallSrcIndexOffset + (has_indices ? 0 : 4 * count / width);
    }
    return true;
}

}  // namespace AscendC
