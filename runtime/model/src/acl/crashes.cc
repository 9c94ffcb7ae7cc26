// A handler of SIGSEGV that only prints.
#include "acl/crashes.h"

#include <signal.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <tuple>

#include "machine/core.h"

namespace asc_model {
namespace {

// A pointer into a core's own memory is an offset, and no such memory is larger.
constexpr uintptr_t kLocalAddresses = 1 << 20;

struct sigaction earlier;
std::atomic<const char*> kernel_file;
std::atomic<int> kernel_line;

void explain(int number, siginfo_t* info, void* context) {
    const Core* const core = Core::current();
    if (!core && (earlier.sa_flags & SA_SIGINFO))
        return earlier.sa_sigaction(number, info, context);
    if (core) {
        const bool is_local = reinterpret_cast<uintptr_t>(info->si_addr) < kLocalAddresses;
        char text[1024];
        const int length = std::snprintf(
            text, sizeof text,
            "%s:%d: error: block %d of this kernel follows the raw pointer %p, %s\n",
            kernel_file.load(), kernel_line.load(), core->block, info->si_addr,
            is_local ? "which is null or points into a core's own memory. On the CPU model, reach "
                       "that with a tensor's GetValue and SetValue."
                     : "which is outside every allocation. Check its offset.");
        std::ignore = write(STDERR_FILENO, text, std::min<size_t>(length, sizeof text - 1));
    }
    sigaction(SIGSEGV, &earlier, nullptr);
    raise(SIGSEGV);
}

}  // namespace

void explain_crashes(Site kernel) {
    kernel_file = kernel.file;
    kernel_line = kernel.line;
    [[maybe_unused]] static const int once = [] {
        struct sigaction action = {};
        action.sa_sigaction = explain;
        action.sa_flags = SA_SIGINFO | SA_ONSTACK;
        return sigaction(SIGSEGV, &action, &earlier);
    }();
}

}  // namespace asc_model
