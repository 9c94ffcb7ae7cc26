// Binds and converts the operands of a row-wise call.
#include "adv/grid.h"

#include "vector/unit.h"

namespace asc_model::adv {

Matrix::Matrix(Instruction& instruction, const Operand& operand, Layout layout)
    : operand_(operand),
      layout_(layout),
      saturation_(vector::registers_of(instruction).saturation),
      buffer_(operand.dtype == DType::Float32 && !layout.nz ? 0 : layout.pitch) {}

std::byte* Matrix::at(int64_t row, int64_t column) const {
    return operand_.data + layout_.offset(row, column) * size_of(operand_.dtype);
}

const float* Matrix::read(int64_t row) {
    if (buffer_.empty()) return in_place(row);
    const int64_t run = layout_.nz ? kStrip : layout_.pitch;
    for (int64_t column = 0; column < layout_.pitch; column += run) {
        if (operand_.dtype == DType::Float32) {
            std::memcpy(&buffer_[column], at(row, column), run * sizeof(float));
        } else {
            simd::convert(DType::Float32, &buffer_[column], operand_.dtype, at(row, column), run);
        }
    }
    return buffer_.data();
}

void Matrix::write(int64_t row, const float* values) {
    const int64_t run = layout_.nz ? kStrip : layout_.pitch;
    for (int64_t column = 0; column < layout_.pitch; column += run) {
        if (operand_.dtype != DType::Float32) {
            simd::convert(operand_.dtype, at(row, column), DType::Float32, values + column, run,
                          simd::Rounding::NearestEven, saturation_);
        } else if (layout_.nz || values != in_place(row)) {
            std::memmove(at(row, column), values + column, run * sizeof(float));
        }
    }
}

Statistic::Statistic(Instruction& instruction, const Operand& operand, int64_t copies)
    : operand_(operand),
      bytes_(copies * size_of(operand.dtype)),
      saturation_(vector::registers_of(instruction).saturation) {}

float Statistic::operator[](int64_t row) const {
    float value;
    if (operand_.dtype == DType::Float32) {
        std::memcpy(&value, at(row), sizeof value);
    } else {
        simd::convert(DType::Float32, &value, operand_.dtype, at(row), 1);
    }
    return value;
}

void Statistic::set(int64_t row, float value) const {
    float element = value = simd::formulas::canonical(value);
    if (operand_.dtype != DType::Float32) {
        simd::convert(operand_.dtype, &element, DType::Float32, &value, 1,
                      simd::Rounding::NearestEven, saturation_);
    }
    const int64_t width = size_of(operand_.dtype);
    simd::fill(width, operand_.data + row * bytes_, &element, bytes_ / width);
}

Grid::Grid(Instruction& instruction, Layout layout, DType dtype, Along along, Name origin)
    : layout(layout), instruction_(instruction), along_(along) {
    const auto refuse = [&](const std::string& what, std::string cure) {
        instruction.fail(Kind::Parameter,
                         concat("is told by ", instruction.spell(origin), " of ", what),
                         std::move(cure));
    };
    if (layout.rows <= 0 || layout.pitch <= 0) {
        refuse(concat(layout.rows, " rows of ", layout.pitch, " elements"),
               "Fill it in. The host has a function for each tiling.");
    }
    if (layout.columns <= 0 || layout.columns > layout.pitch) {
        refuse(concat(layout.columns, " columns in rows of ", layout.pitch, " elements"),
               "Give the length of a row both before and after padding.");
    }
    if (const int64_t unit = layout.nz ? kStrip : kBlockBytes / size_of(dtype);
        layout.pitch % unit) {
        refuse(concat("rows of ", layout.pitch, " elements, which is no multiple of ", unit),
               concat("Pad each row to ", round_up(layout.pitch, unit), " elements."));
    }
    if (instruction.core.launch.warnings) views_ = std::make_shared<std::vector<View>>();
}

const Operand& Grid::bind_matrix(const Tensor& tensor) {
    return bind(tensor, Role::Matrix, layout.rows, layout.pitch);
}

Matrix Grid::matrix(const Tensor& tensor) { return {instruction_, bind_matrix(tensor), layout}; }

Statistic Grid::per_row(const Tensor& tensor, int64_t copies) {
    return {instruction_, bind(tensor, Role::PerRow, layout.rows, copies), copies};
}

Matrix Grid::per_column(const Tensor& tensor) {
    const Layout row{1, layout.pitch, layout.columns};
    return {instruction_, bind(tensor, Role::PerColumn, 1, layout.pitch), row};
}

const Operand& Grid::bind(const Tensor& tensor, Role role, int64_t rows, int64_t pitch) {
    const Operand& operand = instruction_.bind(
        tensor, footprint::elements({instruction_, tensor.dtype}, product(rows, pitch)));
    if (!views_) return operand;
    views_->push_back({&operand, role, pitch});
    if (operand.access == Access::Write) return operand;

    const auto reach = [views = views_, layout = layout, along = along_, role](
                           const Operand& dst, int64_t row, Range columns) -> Rows {
        if (role == Role::Matrix && layout.nz) {
            columns = columns.shifted(row / layout.rows * kStrip);
            row %= layout.rows;
        }
        const bool counts = role == Role::PerRow || columns.begin < layout.columns;
        if (role == Role::PerRow || (role == Role::Matrix && along == Along::Rows && counts))
            columns = {0, layout.pitch};
        const bool every_row =
            role == Role::PerColumn || (role == Role::Matrix && along == Along::Columns);

        for (const View& to : *views) {
            if (to.operand != &dst) continue;
            if (to.role == Role::PerRow) return {row * to.pitch, to.pitch, counts && !every_row, 0};
            if (to.role == Role::PerColumn)
                return {columns.begin, columns.size(), role != Role::PerRow, 0};
            if (every_row) return {columns.begin, columns.size(), layout.rows, layout.pitch};
            const int64_t run = layout.nz ? std::min(columns.size(), kStrip) : columns.size();
            return {layout.offset(row, columns.begin), run, columns.size() / run,
                    layout.rows * kStrip};
        }
        return {};
    };
    instruction_.dependences.push_back(
        {&operand, role == Role::Matrix && layout.nz ? kStrip : pitch, reach});
    return operand;
}

void give_up(Instruction& instruction, const Operand& src) {
    const auto replaces = [&](const Operand& other) {
        return other.access == Access::Write && other.extent.overlaps(src.extent);
    };
    if (src.dtype == DType::Float32 &&
        std::none_of(instruction.begin(), instruction.end(), replaces))
        instruction.undefined.push_back({&src, src.footprint.rows});
}

}  // namespace asc_model::adv
