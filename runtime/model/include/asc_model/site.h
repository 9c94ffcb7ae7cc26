// A place in a kernel's C++ source.
#pragma once

namespace asc_model {

struct Site {
    const char* file = nullptr;
    int line = 0;

    // As a default argument, this is the place of the call.
    static constexpr Site here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
        return {file, line};
    }
};

constexpr bool operator==(Site a, Site b) { return a.line == b.line && a.file == b.file; }

}  // namespace asc_model
