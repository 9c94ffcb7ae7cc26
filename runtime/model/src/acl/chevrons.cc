// Launches with `<<<>>>`. They return no status, so what is wrong with one is printed.
#include "asc_model/chevrons.h"

#include <cstdio>
#include <cstdlib>
#include <map>

#include "acl/crashes.h"
#include "acl/faults.h"
#include "acl/launch.h"
#include "acl/status.h"
#include "machine/core.h"
#include "machine/process.h"

namespace asc_model {
namespace {

thread_local Chevrons* innermost = nullptr;

void complain(Site site, const char* message) {
    std::fprintf(stderr, "%s:%d: error: %s\n", site.file, site.line, message);
}

// For what bisheng would not have compiled.
[[noreturn]] void stop(Site site, const char* message) {
    complain(site, message);
    std::fflush(nullptr);
    std::_Exit(EXIT_FAILURE);
}

// The chip, with the UB that the compiler's flags have left to the kernel.
const Chip* chip_of(const Definition& definition) {
    const Chip* const chip = find_chip(definition.soc);
    if (!chip || definition.ub_bytes == capacity_of(*chip, Memory::UB)) return chip;
    static auto& variants =
        *new std::map<std::pair<const Chip*, int64_t>, std::pair<Chip, Architecture>>;
    const std::lock_guard lock(process_mutex());
    const auto [found, is_new] =
        variants.try_emplace({chip, definition.ub_bytes}, *chip, *chip->architecture);
    auto& [variant, architecture] = found->second;
    if (is_new) {
        architecture.memories[index(Memory::UB)] = definition.ub_bytes;
        variant.architecture = &architecture;
    }
    return &variant;
}

}  // namespace

Chevrons::Chevrons(Site site, int64_t blocks, int64_t dynamic_ub, void* stream) noexcept
    : site(site), blocks(blocks), dynamic_ub(dynamic_ub), stream(stream), outer(innermost) {
    if (Core::current()) stop(site, "device code launches a kernel. Launch it from the host.");
    innermost = this;
}

Chevrons::~Chevrons() {
    // Two launches in one expression live equally long, and an argument may have thrown.
    innermost = outer;
    if (!taken && std::uncaught_exceptions() == 0)
        stop(site, "what is launched here is no kernel. Declare it `__global__`.");
}

Chevrons* next_launch() noexcept {
    Chevrons* chevrons = innermost;
    while (chevrons && chevrons->taken) chevrons = chevrons->outer;
    return chevrons;
}

void enter_kernel(const Definition& definition, void (*run)(const char*), const void* closure,
                  size_t bytes, const LaunchHooks* hooks) {
    if (Core::current()) return run(static_cast<const char*>(closure));
    Chevrons* const chevrons = next_launch();
    if (!chevrons) {
        stop(definition.site,
             "this kernel is called as a function. Launch it with `<<<blocks, 0, stream>>>`.");
    }
    chevrons->taken = true;
    explain_crashes(definition.site);
    if (hooks->before) hooks->before(closure, bytes);
    const aclError status = acl::guarded("the launch is refused", [&] {
        const Chip* const chip = chip_of(definition);
        acl::require(chip, "the kernel was built by another version of asc-sdk. Build it again.");
        acl::require(
            chevrons->dynamic_ub >= 0 && chevrons->dynamic_ub <= capacity_of(*chip, Memory::UB),
            "its second item, the size of dynamic UB, does not fit UB. Give 0.");
        const Kernel kernel{run, bytes, definition.site.file, definition.type};
        return acl::launch(chevrons->stream,
                           {kernel, chevrons->blocks, closure, chip, definition.auto_sync});
    });
    if (hooks->after)
        return hooks->after(chevrons->site, definition.site,
                            status ? aclGetRecentErrMsg() : nullptr);
    if (status == ACL_SUCCESS) return;
    const std::string message = aclGetRecentErrMsg();
    complain(chevrons->site, message.c_str());
    acl::refuse(status, message);
    acl::fail_next_wait();
}

}  // namespace asc_model
