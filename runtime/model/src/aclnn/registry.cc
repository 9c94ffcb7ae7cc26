// The operators that the loaded libraries have registered.
#include <algorithm>
#include <mutex>

#include "aclnn/executor.h"

namespace asc_model {
namespace {

struct Registry {
    std::mutex mutex;
    std::vector<const OperatorRegistration*> entries;
};

// It is never destroyed, since a library may unregister after this one's statics are.
Registry& registry() {
    static Registry* const only = new Registry;
    return *only;
}

}  // namespace

OperatorRegistration::OperatorRegistration(const char* name, HostFunctions functions,
                                           const OperatorBinding* binding)
    : name(name), functions(functions), binding(binding) {
    const std::lock_guard lock(registry().mutex);
    registry().entries.push_back(this);
}

OperatorRegistration::~OperatorRegistration() {
    const std::lock_guard lock(registry().mutex);
    auto& entries = registry().entries;
    entries.erase(std::find(entries.begin(), entries.end(), this));
}

aclnn::Registered aclnn::find_operator(const std::string& name) {
    const std::lock_guard lock(registry().mutex);
    const auto take = [](auto& kept, auto newer) { kept = newer ? newer : kept; };
    Registered found;
    for (const OperatorRegistration* each : registry().entries) {
        if (each->name != name) continue;
        take(found.functions.tiling, each->functions.tiling);
        take(found.functions.infer_shape, each->functions.infer_shape);
        take(found.functions.infer_dtype, each->functions.infer_dtype);
        take(found.binding, each->binding);
    }
    return found;
}

}  // namespace asc_model
