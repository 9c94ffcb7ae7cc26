// What the compiler's instrumentation of a kernel calls: checks of scalar arithmetic, and the poll.
#include "asc_model/hooks.h"

#include "machine/core.h"

namespace asc_model {
namespace {

void report(Site site, bool fatal, const char* message, const char* cure) noexcept {
    Core* const core = Core::current();
    if (!core) return;  // Host code of the same file.
    core->serve([&] {
        if (fatal) core->fail({Kind::Arithmetic, site, message, cure});
        if (core->should_warn(Kind::Arithmetic, site))
            core->report({Kind::Arithmetic, site, message, cure});
    });
}

}  // namespace

void note_caller(Site site) noexcept {
    if (Core* const core = Core::current()) core->caller = site;
}

void report_arithmetic(Site site, bool fatal, const char* message) noexcept {
    report(site, fatal, message, "Guard the operation, or correct its operands.");
}

// A sanitized build of the model has the real handlers, for its own code.
#if !defined(__SANITIZE_ADDRESS__)

// The start of the data that GCC and Clang hand to each handler.
struct CheckedOperation {
    const char* file;
    uint32_t line;
    uint32_t column;
    const struct Type {
        uint16_t kind;  // Zero for an integer.
    }* type;

    Site site() const { return {file, static_cast<int>(line)}; }
};

namespace {

void report_overflow(const CheckedOperation& operation, const char* message) {
    report(operation.site(), false, message,
           "Compute it in 64 bits, by making an operand an int64. An `int` has 32.");
}

}  // namespace

extern "C" {

ASC_MODEL_API void __ubsan_handle_add_overflow(void* data, void*, void*) {
    report_overflow(*static_cast<CheckedOperation*>(data), "an integer sum overflows");
}

ASC_MODEL_API void __ubsan_handle_sub_overflow(void* data, void*, void*) {
    report_overflow(*static_cast<CheckedOperation*>(data), "an integer difference overflows");
}

ASC_MODEL_API void __ubsan_handle_mul_overflow(void* data, void*, void*) {
    report_overflow(*static_cast<CheckedOperation*>(data), "an integer product overflows");
}

ASC_MODEL_API void __ubsan_handle_negate_overflow(void* data, void*) {
    report_overflow(*static_cast<CheckedOperation*>(data), "an integer negation overflows");
}

// The host would trap on either of these, so neither may go on.
ASC_MODEL_API void __ubsan_handle_divrem_overflow(void* data, void*, void* divisor) {
    const auto& operation = *static_cast<CheckedOperation*>(data);
    if (operation.type->kind == 0 && divisor != nullptr) {
        report(operation.site(), true, "the least integer is divided by -1",
               "Compute it in 64 bits.");
    } else {
        report(operation.site(), true, "division by zero", "Test the divisor first.");
    }
}

ASC_MODEL_API void __ubsan_handle_float_cast_overflow(void* data, void*) {
    report(static_cast<CheckedOperation*>(data)->site(), true,
           "a float is converted to an integer type that cannot hold it",
           "Clamp the value first, and rule out a NaN.");
}

}  // extern "C"

#endif

extern "C" ASC_MODEL_API void __sanitizer_cov_trace_pc() {
    if (Core* const core = Core::current()) core->poll();
}

}  // namespace asc_model
