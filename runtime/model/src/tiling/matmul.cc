// The classes that take in the description of a matmul, and hand out its tiling.
#include <algorithm>

#include "asc_model/host_api.h"
#include "tiling/matmul_search.h"
#include "tiling/refusal.h"

namespace matmul_tiling {
namespace {

using namespace asc_model::host;
using platform_ascendc::CoreMemType;
using platform_ascendc::PlatformAscendC;
using platform_ascendc::SocVersion;
using Base = MatmulApiTilingBase;
using Numbers = std::initializer_list<int32_t>;

constexpr int32_t kMostCores = 65535;

const PlatformAscendC& default_platform() {
    return *platform_ascendc::PlatformAscendCManager::GetInstance();
}

int bits_of(DataType type) {
    switch (type) {
        case DataType::DT_FLOAT:
        case DataType::DT_INT32:
            return 32;
        case DataType::DT_FLOAT16:
        case DataType::DT_BF16:
        case DataType::DT_BFLOAT16:
        case DataType::DT_INT16:
            return 16;
        case DataType::DT_INT8:
        case DataType::DT_UINT8:
        case DataType::DT_HIFLOAT8:
        case DataType::DT_FLOAT8_E4M3FN:
        case DataType::DT_FLOAT8_E5M2:
            return 8;
        case DataType::DT_INT4:
        case DataType::DT_FLOAT4_E2M1:
        case DataType::DT_FLOAT4_E1M2:
            return 4;
        default:
            return 0;
    }
}

int32_t describe(const char* function, Matrix& matrix, TPosition position, CubeFormat format,
                 DataType type, bool transposed = false) {
    if (bits_of(type) == 0)
        return refuse(function, "the cube unit has no such type. Give one such as DT_FLOAT16.");
    matrix = {position, format, bits_of(type), transposed};
    return 0;
}

int32_t require_positive(const char* function, Numbers numbers) {
    const int32_t least = std::min(numbers);
    return least > 0 ? 0 : refuse(function, "a size is ", least, ". Give 1 or more.");
}

// A negative size is one that is left open.
Sizes sizes(int32_t m, int32_t n, int32_t k) {
    return {std::max(m, 0), std::max(n, 0), std::max(k, 0)};
}

int32_t set_layout(const char* function, std::array<int32_t*, 5> fields, Numbers axes) {
    if (require_positive(function, axes)) return -1;
    for (size_t i = 0; i < fields.size(); ++i) *fields[i] = axes.begin()[i];
    return 0;
}

int32_t require_found(const char* function, const Matmul& matmul) {
    return matmul.found ? 0 : refuse(function, "there is no tiling yet. Call GetTiling first.");
}

// With this config, each operand's two buffers lie in different halves of L1.
bool avoids_bank_conflicts(const Matmul& matmul) {
    if (require_found("EnableL1BankConflictOptimise", matmul)) return false;
    const TCubeTiling& tiling = *matmul.found;
    const auto in_gm = [](const Matrix& each) { return each.position == TPosition::GM; };
    const bool is_double = tiling.depthA1 == 2 * tiling.stepKa * tiling.stepM;
    return matmul.config.mmConfigType == 1 && in_gm(matmul.a) && in_gm(matmul.b) &&
           matmul.scales_in_gm && (!matmul.has_bias || in_gm(matmul.bias)) &&
           tiling.shareL1Size / (is_double ? 2 : 1) <= matmul.whole.l1 / 2;
}

}  // namespace

Base::MatmulApiTilingBase() : Base(default_platform()) {}

Base::MatmulApiTilingBase(const PlatformAscendC& platform) {
    const auto size = [&](CoreMemType type) {
        uint64_t bytes = 0;
        platform.GetCoreMemSize(type, bytes);
        return static_cast<int64_t>(bytes);
    };
    state_.usable =
        state_.whole = {size(CoreMemType::L1),   size(CoreMemType::L0_A), size(CoreMemType::L0_B),
                        size(CoreMemType::L0_C), size(CoreMemType::UB),   size(CoreMemType::BT)};
    state_.through_ub = platform.GetSocVersion() == SocVersion::ASCEND310P;
}

Base::MatmulApiTilingBase(const PlatformInfo& platform) : Base() {
    const auto size = [](uint64_t bytes) {
        return static_cast<int64_t>(std::min<uint64_t>(bytes, INT32_MAX));
    };
    state_.usable =
        state_.whole = {size(platform.l1Size),  size(platform.l0ASize), size(platform.l0BSize),
                        size(platform.l0CSize), size(platform.ubSize),  state_.whole.bt};
    state_.through_ub = platform.socVersion == SocVersion::ASCEND310P;
}

int32_t Base::SetAType(TPosition position, CubeFormat format, DataType type, bool transposed) {
    return describe(__func__, state_.a, position, format, type, transposed);
}

int32_t Base::SetBType(TPosition position, CubeFormat format, DataType type, bool transposed) {
    return describe(__func__, state_.b, position, format, type, transposed);
}

int32_t Base::SetCType(TPosition position, CubeFormat format, DataType type) {
    return describe(__func__, state_.c, position, format, type);
}

int32_t Base::SetBiasType(TPosition position, CubeFormat format, DataType type) {
    return describe(__func__, state_.bias, position, format, type);
}

int32_t Base::SetScaleAType(TPosition position, CubeFormat, bool) {
    state_.scales_in_gm &= position == TPosition::GM;
    return SetMadType(MatrixMadType::MXMODE);
}

int32_t Base::SetScaleBType(TPosition position, CubeFormat format, bool transposed) {
    return SetScaleAType(position, format, transposed);
}

int32_t Base::SetDequantType(DequantType type) {
    state_.column_scales = type == DequantType::TENSOR;
    return 0;
}

int32_t Base::SetShape(int32_t m, int32_t n, int32_t k) {
    const auto is_whole = [](int32_t length) { return length == -1; };  // As SetOrgShape says.
    if (require_positive(__func__, {is_whole(m) ? 1 : m, is_whole(n) ? 1 : n, is_whole(k) ? 1 : k}))
        return -1;
    state_.shape = {m, n, k};
    return 0;
}

int32_t Base::SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }

int32_t Base::SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
    if (require_positive(__func__, {m, n, ka, kb})) return -1;
    TCubeTiling& given = state_.given;
    given.M = m;
    given.N = n;
    given.Ka = ka;
    given.Kb = kb;
    return 0;
}

int32_t Base::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    TCubeTiling& t = state_.given;
    return set_layout(
        __func__,
        {&t.ALayoutInfoB, &t.ALayoutInfoS, &t.ALayoutInfoN, &t.ALayoutInfoG, &t.ALayoutInfoD},
        {b, s, n, g, d});
}

int32_t Base::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    TCubeTiling& t = state_.given;
    return set_layout(
        __func__,
        {&t.BLayoutInfoB, &t.BLayoutInfoS, &t.BLayoutInfoN, &t.BLayoutInfoG, &t.BLayoutInfoD},
        {b, s, n, g, d});
}

int32_t Base::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
    TCubeTiling& t = state_.given;
    return set_layout(
        __func__,
        {&t.CLayoutInfoB, &t.CLayoutInfoS1, &t.CLayoutInfoN, &t.CLayoutInfoG, &t.CLayoutInfoS2},
        {b, s, n, g, d});
}

int32_t Base::SetBatchInfoForNormal(int32_t a, int32_t b, int32_t m, int32_t n, int32_t k) {
    if (require_positive(__func__, {a, b, m, n, k})) return -1;
    return SetALayout(a, m, 1, 1, k) | SetBLayout(b, n, 1, 1, k) |
           SetCLayout(std::max(a, b), m, 1, 1, n);
}

int32_t Base::SetBatchNum(int32_t batch) {
    if (require_positive(__func__, {batch})) return -1;
    state_.given.BatchNum = batch;
    return 0;
}

int32_t Base::EnableBias(bool has_bias) {
    state_.has_bias = has_bias;
    return 0;
}

int32_t Base::SetBias(bool has_bias) { return EnableBias(has_bias); }

int32_t Base::SetFixSplit(int32_t m, int32_t n, int32_t k) {
    state_.tile.fixed = sizes(m, n, k);
    state_.found.reset();
    return 0;
}

int32_t Base::SetSplitRange(int32_t most_m, int32_t most_n, int32_t most_k, int32_t m, int32_t n,
                            int32_t k) {
    state_.tile.most = sizes(most_m, most_n, most_k);
    state_.tile.least = sizes(m, n, k);
    return 0;
}

int32_t Base::SetBufferSpace(int32_t l1, int32_t l0c, int32_t ub, int32_t bt) {
    if (std::min({l1, l0c, ub, bt}) < -1)
        return refuse(__func__, "a size is negative. Give bytes, or -1.");
    const auto of = [](int64_t given, int64_t whole) {
        return given < 0 ? whole : std::min(given, whole);
    };
    const Memories& whole = state_.whole;
    state_.usable = {of(l1, whole.l1),   whole.l0a,        whole.l0b,
                     of(l0c, whole.l0c), of(ub, whole.ub), of(bt, whole.bt)};
    return 0;
}

int32_t Base::SetTraverse(MatrixTraverse traverse) {
    state_.traverse = traverse;
    return 0;
}

int32_t Base::SetMadType(MatrixMadType type) {
    state_.is_mx = type == MatrixMadType::MXMODE;
    return 0;
}

int32_t Base::SetDoubleBuffer(bool, bool, bool, bool, bool, bool) { return 0; }

void Base::SetMatmulConfigParams(int32_t type, bool caches_ub, ScheduleType schedule,
                                 MatrixTraverse traverse, bool by_vector) {
    SetMatmulConfigParams({type, caches_ub, schedule, traverse, by_vector});
}

void Base::SetMatmulConfigParams(const MatmulConfigParams& config) {
    state_.config = config;
    if (config.traverse != MatrixTraverse::NOSET) state_.traverse = config.traverse;
}

int32_t Base::SetSparse(bool is_sparse) {
    state_.is_sparse = is_sparse;
    return 0;
}

int32_t Base::GetBaseM() const {
    return state_.found ? state_.found->baseM : state_.tile.fixed[kM];
}
int32_t Base::GetBaseN() const {
    return state_.found ? state_.found->baseN : state_.tile.fixed[kN];
}
int32_t Base::GetBaseK() const {
    return state_.found ? state_.found->baseK : state_.tile.fixed[kK];
}

int64_t Base::GetTiling(TCubeTiling& tiling) {
    try {
        find_tiling(state_);
    } catch (const Impossible& impossible) {
        return refuse(__func__, impossible.what());
    }
    tiling = *state_.found;
    return 0;
}

MatmulApiTiling::MatmulApiTiling() = default;
MatmulApiTiling::MatmulApiTiling(const PlatformAscendC& platform) : Base(platform) {}
MatmulApiTiling::MatmulApiTiling(const PlatformInfo& platform) : Base(platform) {}
bool MatmulApiTiling::EnableL1BankConflictOptimise() { return avoids_bank_conflicts(state_); }

MultiCoreMatmulTiling::MultiCoreMatmulTiling() : MultiCoreMatmulTiling(default_platform()) {}

MultiCoreMatmulTiling::MultiCoreMatmulTiling(const PlatformAscendC& platform) : Base(platform) {
    state_.cores = platform.GetCoreNum();
}

MultiCoreMatmulTiling::MultiCoreMatmulTiling(const PlatformInfo& platform) : Base(platform) {}

int32_t MultiCoreMatmulTiling::SetDim(int32_t cores) {
    if (cores < 1 || cores > kMostCores)
        return refuse(__func__, "it is given ", cores, ". Give 1 to ", kMostCores, ".");
    state_.cores = cores;
    return 0;
}

int32_t MultiCoreMatmulTiling::SetSingleShape(int32_t m, int32_t n, int32_t k) {
    state_.share.fixed = sizes(m, n, k);
    return 0;
}

int32_t MultiCoreMatmulTiling::SetSingleRange(int32_t most_m, int32_t most_n, int32_t most_k,
                                              int32_t m, int32_t n, int32_t k) {
    state_.share.most = sizes(most_m, most_n, most_k);
    state_.share.least = sizes(m, n, k);
    return 0;
}

int32_t MultiCoreMatmulTiling::SetAlignSplit(int32_t m, int32_t n, int32_t k) {
    state_.share_unit = sizes(m, n, k);
    return 0;
}

void MultiCoreMatmulTiling::EnableMultiCoreSplitK(bool flag) { state_.split_k = flag; }
void MultiCoreMatmulTiling::SetSplitK(bool flag) { EnableMultiCoreSplitK(flag); }
bool MultiCoreMatmulTiling::EnableL1BankConflictOptimise() { return avoids_bank_conflicts(state_); }

int32_t MultiCoreMatmulTiling::GetSingleShape(int32_t& m, int32_t& n, int32_t& k) {
    if (require_found(__func__, state_)) return -1;
    m = state_.found->singleCoreM;
    n = state_.found->singleCoreN;
    k = state_.found->singleCoreK;
    return 0;
}

int32_t MultiCoreMatmulTiling::GetCoreNum(int32_t& all, int32_t& along_m, int32_t& along_n) {
    if (require_found(__func__, state_)) return -1;
    all = state_.found->usedCoreNum;
    along_m = state_.cores_along[kM];
    along_n = state_.cores_along[kN];
    return 0;
}

BatchMatmulTiling::BatchMatmulTiling() = default;
BatchMatmulTiling::BatchMatmulTiling(const PlatformAscendC& platform) : Base(platform) {}

int32_t BatchMatmulTiling::GetCoreNum(int32_t& all, int32_t& along_m, int32_t& along_n,
                                      int32_t& batch_m, int32_t& batch_n) {
    if (require_found(__func__, state_)) return -1;
    all = along_m = along_n = batch_m = batch_n = state_.found->usedCoreNum;
    return 0;
}

}  // namespace matmul_tiling

int32_t MatmulGetTmpBufSizeV2(TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
    sizes.l1Size = std::max(sizes.l1Size, tiling.shareL1Size);
    sizes.l0cSize = std::max(sizes.l0cSize, tiling.shareL0CSize);
    sizes.ubSize = std::max({sizes.ubSize, tiling.shareUbSize, 2 * tiling.transLength});
    return 0;
}

int32_t MatmulGetTmpBufSize(optiling::TCubeTiling& tiling,
                            matmul_tiling::SysTilingTempBufSize& sizes) {
    return MatmulGetTmpBufSizeV2(tiling, sizes);
}

int32_t MultiCoreMatmulGetTmpBufSize(optiling::TCubeTiling& tiling,
                                     matmul_tiling::SysTilingTempBufSize& sizes) {
    return MatmulGetTmpBufSizeV2(tiling, sizes);
}

int32_t MultiCoreMatmulGetTmpBufSizeV2(TCubeTiling& tiling,
                                       matmul_tiling::SysTilingTempBufSize& sizes) {
    return MatmulGetTmpBufSizeV2(tiling, sizes);
}

int32_t BatchMatmulGetTmpBufSize(optiling::TCubeTiling& tiling,
                                 matmul_tiling::SysTilingTempBufSize& sizes) {
    return MatmulGetTmpBufSizeV2(tiling, sizes);
}

int32_t BatchMatmulGetTmpBufSizeV2(TCubeTiling& tiling,
                                   matmul_tiling::SysTilingTempBufSize& sizes) {
    return MatmulGetTmpBufSizeV2(tiling, sizes);
}
