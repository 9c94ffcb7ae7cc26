// ACL's launch, and the model's calls that prepare one and fetch its report.
#include "machine/launch.h"

#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <optional>
#include <utility>
#include <vector>

#include "acl/acl_model.h"
#include "acl/faults.h"
#include "acl/launch.h"
#include "acl/memory.h"
#include "acl/settings.h"
#include "acl/status.h"
#include "acl/streams.h"
#include "checker/checker.h"
#include "machine/text.h"
#include "profiler/request.h"
#include "simd/kernels.h"

using namespace asc_model;
using namespace asc_model::acl;

namespace {

constexpr int64_t kMaxBlocks = 65535;

struct ThreadState {
    std::optional<Launch> prepared;

    // The last launch's report, and what it points into.
    Outcome outcome;
    std::vector<std::string> cores;
    std::vector<aclmodelFinding> findings;
};

thread_local ThreadState thread_state;

void keep_report(ThreadState& state, const Launch& launch, Outcome outcome) {
    const auto place = [&](Site site) {
        return aclmodelPlace{launch.source.is_own(site) ? "" : site.file, site.line};
    };
    state.outcome = std::move(outcome);
    state.findings.clear();
    state.cores.clear();
    state.cores.reserve(state.outcome.findings.size());
    for (const Finding& finding : state.outcome.findings) {
        const std::string& core = state.cores.emplace_back(launch.name_of_core(finding.core));
        state.findings.push_back({name_of(finding.kind), finding.fatal, core.c_str(),
                                  finding.message.c_str(), finding.cure.c_str(),
                                  place(finding.site), place(finding.caller),
                                  place(finding.related.site), finding.related.role.c_str()});
    }
}

// As a compiler would, so that an editor can follow the places.
void print_report(const Launch& launch, const Outcome& outcome, CheckLevel level) {
    const auto place = [&](Site site) {
        return site.file ? concat(site.file, ":", site.line) : std::string(launch.kernel.file);
    };
    std::fwrite(outcome.output.data(), 1, outcome.output.size(), stdout);
    std::string text;
    for (const Finding& finding : outcome.findings) {
        const bool error = finding.fatal || level == CheckLevel::Error;
        text += concat(place(finding.site), error ? ": error: " : ": warning: ", finding.kind,
                       " in ", launch.name_of_core(finding.core), ": ", finding.message, "\n");
        if (finding.related.site.file)
            text += concat(place(finding.related.site), ": note: ", finding.related.role, "\n");
        text += concat("  ", finding.cure, "\n");
    }
    std::fputs(text.c_str(), stderr);
}

aclError run_now(const Request& request) {
    ThreadState& state = thread_state;
    std::optional<Launch> prepared = std::exchange(state.prepared, std::nullopt);
    Launch launch = prepared ? std::move(*prepared) : Launch();
    const CheckLevel level = prepared ? CheckLevel::Warn : check_level();
    if (!prepared) {
        launch.threads = thread_count();
        launch.warnings = level != CheckLevel::Off;
    }
    if (request.chip) launch.chip = request.chip;
    launch.auto_sync &= request.auto_sync;
    launch.kernel = request.kernel;
    simd::kernels();  // A bad ASC_SIMD is the launch's fault, and not an instruction's.
    launch.arguments = static_cast<const char*>(request.arguments);
    launch.tiling_key = request.tiling_key;
    launch.blocks = static_cast<int>(request.blocks);
    launch.mix = mix_of(launch.kernel.type, *launch.chip);
    launch.source.file = launch.kernel.file;
    add_allocations(launch.memory);

    std::optional<Checker> checker;
    if (launch.warnings) launch.tools.push_back(&checker.emplace(launch));
    Outcome outcome = profiler::is_requested() ? profiler::run_and_estimate(launch) : run(launch);

    if (!prepared) print_report(launch, outcome, level);
    if (!outcome.findings.empty() && (outcome.findings.back().fatal || level == CheckLevel::Error))
        fail_next_wait();
    keep_report(state, launch, std::move(outcome));
    return ACL_SUCCESS;
}

// What was prepared for a launch is of no use to the one after, even if the launch is refused.
struct ForgetPrepared {
    ~ForgetPrepared() { thread_state.prepared.reset(); }
};

}  // namespace

aclError asc_model::acl::launch(aclrtStream stream, const Request& request) {
    const ForgetPrepared forget;
    if (request.blocks < 1 || request.blocks > kMaxBlocks) {
        throw std::invalid_argument(
            concat("a launch has 1 to 65535 blocks, and this one has ", request.blocks, "."));
    }
    if (thread_state.prepared) return run_now(request);  // Its report is this thread's to fetch.
    if (!is_captured(stream)) return work_on(stream, [&] { return run_now(request); });
    std::vector<std::max_align_t> copy(request.kernel.argument_bytes / sizeof(std::max_align_t) +
                                       1);
    std::copy_n(static_cast<const char*>(request.arguments), request.kernel.argument_bytes,
                reinterpret_cast<char*>(copy.data()));
    return submit(stream, "kernel", [later = request, copy]() mutable {
        later.arguments = copy.data();
        return run_now(later);
    });
}

aclError aclmodelPrepareLaunch(const aclmodelLaunchOptions* options) {
    return guarded(__func__, [&] {
        thread_state.prepared.reset();
        require(options, "options is null.");
        Launch launch;
        if (options->socName) launch.chip = find_chip(options->socName);
        if (!launch.chip)
            throw std::invalid_argument(concat("'", options->socName, "' is not a known chip."));
        launch.threads = thread_count();
        launch.warnings = options->check;
        launch.auto_sync = options->autoSync;
        launch.python = options->python;
        launch.source.text = options->source;
        launch.interrupted = options->interrupted;
        thread_state.prepared = std::move(launch);
        return ACL_SUCCESS;
    });
}

aclError aclmodelRegisterHostArray(const char* name, void* hostPtr, size_t size, bool writable,
                                   void** devPtr) {
    return guarded(__func__, [&] {
        std::optional<Launch>& launch = thread_state.prepared;
        require(launch.has_value(), "call aclmodelPrepareLaunch first.");
        require(devPtr && (hostPtr || size == 0), "an argument is null.");
        const Region region{name, static_cast<std::byte*>(hostPtr), static_cast<int64_t>(size),
                            writable};
        *devPtr = reinterpret_cast<void*>(launch->memory.add(region, launch->python));
        return ACL_SUCCESS;
    });
}

aclError aclrtLaunchKernelWithHostArgs(aclrtFuncHandle funcHandle, uint32_t numBlocks,
                                       aclrtStream stream, aclrtLaunchKernelCfg* cfg,
                                       void* hostArgs, size_t argsSize, aclrtPlaceHolderInfo*,
                                       size_t placeHolderNum) {
    return guarded(__func__, [&] {
        const ForgetPrepared forget;
        require(funcHandle, "funcHandle is null.");
        require(!cfg && placeHolderNum == 0,
                "the CPU model takes no launch attributes and no placeholders.");
        const Kernel& kernel = *static_cast<const Kernel*>(funcHandle);
        if (argsSize < kernel.argument_bytes || (argsSize > 0 && !hostArgs)) {
            throw std::invalid_argument(concat("the kernel takes ", kernel.argument_bytes,
                                               " bytes of arguments, but is given ",
                                               hostArgs ? argsSize : 0, "."));
        }
        return launch(stream, {kernel, numBlocks, hostArgs});
    });
}

aclError aclmodelGetReport(aclmodelReport* report) {
    return guarded(__func__, [&] {
        require(report, "report is null.");
        const ThreadState& state = thread_state;
        *report = {state.findings.data(), state.findings.size(), state.outcome.output.data(),
                   state.outcome.output.size(), state.outcome.interrupted};
        return ACL_SUCCESS;
    });
}
