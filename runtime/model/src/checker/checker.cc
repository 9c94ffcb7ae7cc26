// Holds what the cores' checkers share.
#include "checker/checker.h"

#include "checker/core_checker.h"
#include "checker/cross_core.h"

namespace asc_model {

std::unique_ptr<Observer> Checker::observe(Core& core) {
    return std::make_unique<CoreChecker>(*this, core);
}

void Checker::conclude(std::vector<Finding>& findings) {
    if (logs_.size() > 1) find_cross_core_races(launch_, logs_, findings);
}

void Checker::send(int sender, int token, Message message) {
    const std::lock_guard lock(mutex_);
    messages_.emplace(std::pair(sender, token), std::move(message));
}

const Message& Checker::message(int sender, int token) {
    const std::lock_guard lock(mutex_);
    return messages_.at({sender, token});
}

void Checker::submit(int core, CoreLog log) {
    const std::lock_guard lock(mutex_);
    logs_.emplace(core, std::move(log));
}

}  // namespace asc_model
