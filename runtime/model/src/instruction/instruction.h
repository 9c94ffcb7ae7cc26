// The record of one API call: its place, its pipe, and the bytes that it reads and writes.
#pragma once

#include <forward_list>
#include <functional>
#include <optional>
#include <string>

#include "asc_model/chip_table.h"
#include "asc_model/handles.h"
#include "instruction/operand.h"
#include "machine/finding.h"
#include "machine/text.h"

namespace asc_model {

class Core;

// What the catalog says of an overload.
struct Api {
    Name name;
    Pipe pipe;
    unsigned architectures = ~0u;  // A bit for each one that has it.
    const char* twin = nullptr;    // For one of the C layer, the basic API that does the same.
    bool drains = false;           // Every pipe finishes before the kernel goes on.
};

// For each architecture, a bit for each element type that an API takes there.
using DTypeSets = uint32_t[kArchitectures];

// Generated code makes one for each call, checks the arguments, binds the operands, and hands it
// to the API's hand-written behaviour. The core's observers see it afterwards.
class Instruction {
public:
    static constexpr int kMaxOperands = 34;  // TransDataTo5HD has two tables of 16 tensors.

    Instruction(Core& core, const Api& api, Site site)
        : core(core), api(api), site(site), pipe(api.pipe) {}
    Instruction(const Instruction&) = delete;

    Core& core;
    const Api& api;
    const Site site;
    Pipe pipe;  // A behaviour changes it where it depends on the operands' memories.
    Lanes lanes = {};
    AtomicOp atomic = AtomicOp::None;  // Of its atomic operand. None for an exchange.

    // Rows within a local operand's footprint that hold nothing of use afterwards.
    struct Undefined {
        const Operand* operand;
        Rows rows;
    };
    std::vector<Undefined> undefined;

    // For a selection: the lanes of each repeat that take the first of two sources.
    struct Choice {
        const Operand* if_set = nullptr;
        const Operand* if_clear = nullptr;
        std::vector<LaneMask> masks;
    } choice;

    // For a rearrangement: which bytes of UB went how far. `list(moves)` says so afterwards, and
    // only if the checker has found undefined bytes. Those of a `steering` operand, such as
    // offsets, are not moved, and spoil what they steer.
    struct Move {
        Range from;
        int64_t distance;
    };
    using Moves = std::vector<Move>;
    template <typename List>
    void list_moves_with(List&& list) {
        if (is_checked()) list_moves_ = std::forward<List>(list);
    }
    const Operand* steering = nullptr;
    // Null unless it is a rearrangement.
    const Moves* moves() const;

    // For a call on matrices: which elements of a result depend on some columns of one row of a
    // source. If nothing is said, all do. Everything here counts elements, not bytes.
    struct Dependence {
        const Operand* src;
        int64_t pitch;  // From row to row.
        std::function<Rows(const Operand& dst, int64_t row, Range columns)> reach;
    };
    std::vector<Dependence> dependences;

    // For a load into a register: the checker calls it afterwards with each run of undefined bytes
    // that was read, counted from the start of the memory.
    std::function<void(Range)> take_undefined;

    // What the footprints that have `places` point at.
    std::forward_list<std::vector<Range>> place_lists;

    // For any other instruction with one local result: given the bytes of an operand that it read,
    // with kMark for those that are undefined, marks the result's bytes that depend on them. Both
    // pointers stand for the operands' first elements. Only the checker calls it, afterwards.
    static constexpr int kMark = 0xff;
    using Trace = std::function<void(std::byte* spoiled, const Operand& read, std::byte* marks)>;
    Trace trace;
    template <typename Function>
    void trace_with(Function&& function) {
        if (is_checked()) trace = std::forward<Function>(function);
    }

    const Operand* begin() const { return operands_; }
    const Operand* end() const { return operands_ + size_; }

    // Checks the position, alignment and bounds of a tensor, and records its footprint.
    const Operand& bind(const Parameter&, const LocalHandle&, DType, const Footprint&);
    const Operand& bind(const Parameter&, const GlobalHandle&, DType, const Footprint&);
    const Operand& bind(const Tensor& tensor, const Footprint& footprint) {
        return bind(tensor.parameter, tensor.handle, tensor.dtype, footprint);
    }
    const Operand& bind(const GmTensor& tensor, const Footprint& footprint) {
        return bind(tensor.parameter, tensor.handle, tensor.dtype, footprint);
    }

    // Whether this kind of core has the tensors' memories or, with no tensor, the pipe. In a mixed
    // kernel each kind skips the other's calls, as on the chip. Any other kernel is stopped.
    template <typename... Handles>
    bool is_for_this_core(const Handles&... tensors) const {
        return is_for_core_with((0u | ... | (tensors.memory == kNone ? 0u : 1u << tensors.memory)));
    }

    // Stops the kernel unless the value lies in [low, high].
    void require_range(Name name, int64_t value, int64_t low, int64_t high) const {
        if (value < low || value > high) fail_range(name, value, low, high);
    }

    // `architectures` has a bit for each.
    bool runs_on_one_of(unsigned architectures) const;
    void require_dtype(DType, const DTypeSets&) const;
    // Stops the kernel if a vector instruction's operands overlap as the hardware does not allow.
    void require_legal_overlap() const;
    // For the catalog's `apart` and `reserves`, once every operand is bound.
    void warn_unless_apart() const;
    void warn_unless_reserve_is_free(unsigned architectures, const char* other_cure = "") const;

    // The value as `dtype`. Stops the kernel if it does not fit an integer type.
    Scalar convert(Name, Scalar value, DType dtype) const;

    // Stops the kernel, for a fault that the hardware would trap or hang on. The message goes on
    // from the API's name: "reads ...".
    [[noreturn]] void fail(Kind, const std::string& message, std::string cure, Related = {}) const;
    [[noreturn]] void fail_dtype(DType) const;
    [[noreturn]] void fail_combination(const std::string& row) const;

    // Whether a warning is wanted: checks are on, and this place has not had one like it. Ask
    // first, so that a loop does not build the same text again and again.
    bool should_warn(Kind, Site related = {}) const;
    void warn(Kind, const std::string& message, std::string cure, Related = {}) const;

    // What a register holds. If `setter` has put nothing there, warns and gives `otherwise`.
    template <typename T>
    T read(const std::optional<T>& content, Name setter, T otherwise = {}) const {
        if (!content) warn_of_empty_register(setter);
        return content.value_or(otherwise);
    }

    // A name in the kernel's language, in backticks unless it is prose.
    std::string spell(Name) const;
    // The author's name for an argument of this call, in backticks.
    std::string name_of(const Parameter&) const;
    // Such as "bytes 0 to 255 of UB (`x_local`)".
    std::string describe(const Operand&, Range bytes) const;

private:
    bool is_checked() const;
    void warn_of_empty_register(Name setter) const;
    bool is_for_core_with(unsigned memories) const;
    Operand& add(const Parameter&, DType, Memory, int64_t address, const Footprint&);
    void check_bounds(const Operand&, const LocalHandle&) const;
    [[noreturn]] void fail_range(Name, int64_t value, int64_t low, int64_t high) const;

    int size_ = 0;
    Operand operands_[kMaxOperands];
    std::function<void(Moves&)> list_moves_;
    mutable Moves moves_;
};

}  // namespace asc_model
