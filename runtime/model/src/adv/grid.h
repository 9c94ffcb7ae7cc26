// The operands of a call that works along the rows or the columns of a matrix, seen as floats.
#pragma once

#include <memory>
#include <vector>

#include "adv/row_scratch_rules.h"
#include "instruction/instruction.h"
#include "simd/formulas.h"
#include "simd/simd.h"

namespace asc_model::adv {

using scratch::product;
using simd::evaluate;
using simd::sum_of;

// The NZ format keeps a matrix as strips of so many columns.
inline constexpr int64_t kStrip = 16;

struct Layout {
    int64_t rows;
    int64_t pitch;    // The columns, with their padding.
    int64_t columns;  // Those that count towards a row's statistics.
    bool nz = false;

    constexpr int64_t offset(int64_t row, int64_t column) const {
        return nz ? (column / kStrip * rows + row) * kStrip + column % kStrip
                  : row * pitch + column;
    }
};

// A matrix, a row at a time. Rows of float32 are used where they lie.
class Matrix {
public:
    Matrix(Instruction&, const Operand&, Layout);

    const Operand& operand() const { return operand_; }

    // The next call may change what it points at.
    const float* read(int64_t row = 0);
    // Where to compute a row that `write` will be given.
    float* room(int64_t row = 0) { return buffer_.empty() ? in_place(row) : buffer_.data(); }
    void write(int64_t row, const float* values);

    template <typename Formula, typename... Sources>
    void compute(int64_t row, Formula formula, const Sources*... sources) {
        evaluate(room(row), layout_.pitch, formula, sources...);
        write(row, room(row));
    }

private:
    std::byte* at(int64_t row, int64_t column) const;
    float* in_place(int64_t row) const { return reinterpret_cast<float*>(at(row, 0)); }

    const Operand& operand_;
    Layout layout_;
    simd::Saturation saturation_;
    std::vector<float> buffer_;
};

// A number for each row, of which there are so many copies.
class Statistic {
public:
    Statistic(Instruction&, const Operand&, int64_t copies);

    const std::byte* at(int64_t row) const { return operand_.data + row * bytes_; }
    float operator[](int64_t row) const;
    void set(int64_t row, float value) const;

private:
    const Operand& operand_;
    int64_t bytes_;
    simd::Saturation saturation_;
};

// Binds the operands, and tells the checker how far an undefined element of each reaches.
class Grid {
public:
    // Which elements of a matrix a call combines.
    enum class Along { Nothing, Rows, Columns };

    // Stops the kernel if the layout is impossible. `origin` names the argument that gave it.
    Grid(Instruction&, Layout, DType, Along, Name origin);

    const Layout layout;

    Matrix matrix(const Tensor&);
    Statistic per_row(const Tensor&, int64_t copies = 1);
    Statistic block_per_row(const Tensor& tensor) {
        return per_row(tensor, kBlockBytes / size_of(tensor.dtype));
    }
    // A matrix of one row.
    Matrix per_column(const Tensor&);
    const Operand& bind_matrix(const Tensor&);
    // A number for each of the first columns.
    const Operand& bind_columns(const Tensor& tensor, int64_t count) {
        return bind(tensor, Role::PerColumn, 1, count);
    }

private:
    enum class Role { Matrix, PerRow, PerColumn };
    struct View {
        const Operand* operand;
        Role role;
        int64_t pitch;
    };

    const Operand& bind(const Tensor&, Role, int64_t rows, int64_t pitch);

    Instruction& instruction_;
    Along along_;
    // The checker reads them after the call. Null if it is off.
    std::shared_ptr<std::vector<View>> views_;
};

// The call was allowed to work in this source. One of float32 holds nothing of use afterwards,
// unless a result has taken its place.
void give_up(Instruction&, const Operand& src);

}  // namespace asc_model::adv
