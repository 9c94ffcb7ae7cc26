// Runs the `asc` command, with no shell and no file on disk.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ascend_compile {

struct Outcome {
    bool has_succeeded = false;
    std::string output;
    std::string messages;
};

// Throws std::system_error if the command cannot be started.
Outcome run_asc(const std::vector<std::string>& arguments, std::string_view input);

}  // namespace ascend_compile
