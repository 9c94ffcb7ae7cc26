// Reads the model's environment variables, in our spelling or in pyasc's.
#include "acl/settings.h"

#include <sched.h>

#include <charconv>
#include <cstdlib>
#include <stdexcept>
#include <string_view>

#include "machine/text.h"

namespace asc_model::acl {
namespace {

// Our spelling of a name is pyasc's without the "PY".
std::string_view setting(const char* pyasc_name) {
    for (const char* name : {pyasc_name + 2, pyasc_name}) {
        if (const char* value = std::getenv(name); value && *value) return value;
    }
    return {};
}

int available_processors() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

}  // namespace

CheckLevel check_level() {
    const std::string_view value = setting("PYASC_CHECK");
    if (value.empty() || value == "warn") return CheckLevel::Warn;
    if (value == "off") return CheckLevel::Off;
    if (value == "error") return CheckLevel::Error;
    throw std::invalid_argument(
        concat("ASC_CHECK is '", value, "'. Set it to off, warn or error."));
}

int thread_count() {
    const std::string_view value = setting("PYASC_NUM_THREADS");
    if (value.empty()) {
        static const int processors = available_processors();
        return processors;
    }
    int count = 0;
    if (std::from_chars(value.begin(), value.end(), count).ptr != value.end() || count < 1) {
        throw std::invalid_argument(concat("ASC_NUM_THREADS is '", value,
                                           "'. Set it to a positive whole number, or unset it."));
    }
    return count;
}

}  // namespace asc_model::acl
