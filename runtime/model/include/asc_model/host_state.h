// What the objects of the host's tiling API hold. Only the library reads or changes these fields.
#pragma once

#include <array>
#include <optional>

#include "asc_model/chip_table.h"
#include "asc_model/host_types.h"

namespace fe {
struct PlatFormInfos {
    const asc_model::Chip* chip;
};
}  // namespace fe

namespace asc_model::host {

struct Platform {
    const Chip* chip = &kDefaultChip;
    int64_t reserved_ub = 0;
};

// Along M, N and K. Zero stands for a size that has not been given.
using Sizes = std::array<int64_t, 3>;
enum Axis { kM, kN, kK };

struct Matrix {
    matmul_tiling::TPosition position = matmul_tiling::TPosition::GM;
    matmul_tiling::CubeFormat format = matmul_tiling::CubeFormat::ND;
    int bits = 32;
    bool transposed = false;
};

// What is fixed or bounded of a size along each axis.
struct Limits {
    Sizes fixed = {};
    Sizes least = {};
    Sizes most = {};
};

struct Memories {
    int64_t l1, l0a, l0b, l0c, ub, bt;
};

struct Matmul {
    Memories whole = {};
    Memories usable = {};
    bool through_ub = false;  // The 310P changes layouts in UB.

    Matrix a, b, c, bias;
    bool has_bias = false;
    bool scales_in_gm = true;
    bool column_scales = false;
    bool is_mx = false;
    bool is_sparse = false;
    matmul_tiling::MatmulConfigParams config;
    matmul_tiling::MatrixTraverse traverse = matmul_tiling::MatrixTraverse::FIRSTM;

    Sizes shape = {};
    int64_t cores = 1;
    bool split_k = false;
    Sizes share_unit = {};
    Limits share;
    Limits tile;

    TCubeTiling given;  // The fields that go into the tiling as they were set.
    std::optional<TCubeTiling> found;
    Sizes cores_along = {};
};

}  // namespace asc_model::host
