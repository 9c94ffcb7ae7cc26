// printf, assertions and Trap.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string_view>

#include "asc_model/hooks.h"
#include "instruction/execute.h"
#include "instruction/scalar.h"
#include "machine/core.h"

namespace asc_model {
namespace {

template <typename Value>
std::string print_one(const std::string& conversion, Value value) {
    std::string text(std::max(std::snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
    std::snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
    return text;
}

// Each value is printed from its own type, so a conversion that does not match it reads no stray
// bytes. `options` is the '%', the flags, the width and the precision.
std::string print_value(const std::string& options, char letter, const Printed& value) {
    const Scalar number = value.number;
    if (value.text) return print_one(options + 's', value.text);
    if (std::strchr("fFeEgG", letter)) return print_one(options + letter, real_value(number));
    if (is_real(number.dtype)) return print_one(options + 'f', real_value(number));
    const auto bits = static_cast<unsigned long long>(number.bits);
    if (letter == 'p') return print_one("0x%llx", bits);
    if (letter == 'c') return print_one(options + 'c', static_cast<int>(bits));
    if (std::strchr("uxXo", letter)) return print_one(options + "ll" + letter, bits);
    if (number.dtype == DType::UInt64) return print_one(options + "llu", bits);
    return print_one(options + "lld", static_cast<long long>(integer_value(number)));
}

std::string format(const Instruction& instruction, std::string_view pattern, PrintList list) {
    const auto refuse = [&](const std::string& cause) {
        instruction.fail(Kind::Parameter,
                         concat("is given the format \"", pattern, "\", which ", cause),
                         "Give one value for each of %d, %i, %u, %x, %f, %s and %p, and write %% "
                         "for a percent sign.");
    };
    std::string text;
    int used = 0;
    for (size_t at = 0; at < pattern.size(); ++at) {
        if (pattern[at] != '%' || (pattern.substr(at, 2) == "%%" && ++at)) {
            text += pattern[at];
            continue;
        }
        const size_t options_end = pattern.find_first_not_of("-+ #.0123456789", at + 1);
        const size_t letter = pattern.find_first_not_of("hlz", options_end);
        if (letter == pattern.npos || !std::strchr("diuxXocfFeEgGsp", pattern[letter]))
            refuse("has an unknown conversion");
        if (used == list.count) refuse(concat("needs more values than the ", list.count, " given"));
        text += print_value(std::string(pattern.substr(at, options_end - at)), pattern[letter],
                            list.values[used++]);
        at = letter;
    }
    return text;
}

}  // namespace

void report_assertion(Site site, const char* condition, const char* pattern,
                      PrintList list) noexcept {
    if (!Core::current()) {  // Host code of the same file.
        std::fprintf(stderr, "%s:%d: the assertion `%s` failed\n", site.file, site.line, condition);
        std::abort();
    }
    static constexpr Api api{{"ascendc_assert", "assert"}, Pipe::S};
    execute(api, site, [&](Instruction& instruction) {
        std::string text = format(instruction, pattern, list);
        text.erase(text.find_last_not_of('\n') + 1);
        // The report shows a Python kernel's own line, which reads better than its C++.
        const std::string subject =
            instruction.core.launch.python ? "" : concat("on `", condition, "` ");
        instruction.fail(Kind::Assert, concat(subject, "failed", text.empty() ? "" : ": ", text),
                         "Check the launch's arguments against what the kernel expects.");
    });
}

namespace debug {

void print(Instruction& instruction, const char* pattern, PrintList list) {
    instruction.core.output += format(instruction, pattern, list);
}

void trap(Instruction& instruction) {
    instruction.fail(Kind::Assert, "stopped the kernel", "See what led the kernel to this line.");
}

}  // namespace debug
}  // namespace asc_model
