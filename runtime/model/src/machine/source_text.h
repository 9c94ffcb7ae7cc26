// Reads the author's own names out of a kernel's source, for reports.
#pragma once

#include <string>
#include <string_view>

#include "asc_model/site.h"

namespace asc_model {

struct SourceText {
    const char* file = nullptr;  // The name that `text` has in a `Site`.
    const char* text = nullptr;  // If null, every file is read from the disk.

    bool is_own(Site) const;

    // Whether the line is in a loop that has no count: `while`, `do` or `for (;;)`.
    bool is_in_open_loop(Site) const;

    // The variable that is the argument at `position` of the call of `callee` at `site`, without
    // any subscript. A negative position means the object of a method. Empty if there is none.
    std::string argument(Site, std::string_view callee, int position) const;
};

}  // namespace asc_model
