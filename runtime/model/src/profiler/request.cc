// The C functions that turn the profiler on and off for a thread.
#include "profiler/request.h"

#include <utility>

#include "acl/acl_profile.h"
#include "acl/status.h"
#include "profiler/profiler.h"

namespace asc_model::profiler {
namespace {

struct Request {
    std::optional<Rates> rates;
    size_t most_spans = 0;
    std::string estimate;
};

thread_local Request request;

}  // namespace

bool is_requested() { return request.rates.has_value(); }

Outcome run_and_estimate(Launch& launch) {
    Profiler profiler(launch, *request.rates);
    launch.tools.push_back(&profiler);
    // Only a launch that may warn has exact footprints.
    const bool warnings = std::exchange(launch.warnings, true);
    Outcome outcome = run(launch);
    std::vector<Finding>& findings = outcome.findings;
    const bool faulted = !findings.empty() && findings.back().fatal;
    if (!warnings) findings.erase(findings.begin(), findings.end() - faulted);
    request.estimate.clear();
    if (faulted || outcome.interrupted) return outcome;
    request.estimate = profiler.estimate(request.most_spans);
    outcome.interrupted = request.estimate.empty();
    return outcome;
}

}  // namespace asc_model::profiler

using namespace asc_model;

aclError aclmodelStartProfiling(const char* rates, size_t maxSpans) {
    return acl::guarded(__func__, [&] {
        acl::require(rates, "rates is null.");
        profiler::request = {profiler::Rates(rates), maxSpans, {}};
        return ACL_SUCCESS;
    });
}

aclError aclmodelStopProfiling(const char** estimate) {
    return acl::guarded(__func__, [&] {
        acl::require(estimate, "estimate is null.");
        profiler::Request& request = profiler::request;
        request.rates.reset();
        *estimate = request.estimate.empty() ? nullptr : request.estimate.c_str();
        return ACL_SUCCESS;
    });
}
