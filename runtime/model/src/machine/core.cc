// Gives a core its memories and its stack, and runs the kernel on it.
#include "machine/core.h"

#include <algorithm>

#include "machine/fiber.h"
#include "machine/process.h"
#include "machine/scheduler.h"
#include "machine/text.h"

namespace asc_model {
namespace {

// The room for one memory: enough for any chip, and for a repeat more, so that a vector kernel may
// load whole registers at the very end.
constexpr int64_t room_for(int memory) {
    int64_t bytes = 0;
    for (const Chip& chip : kChips) bytes = std::max(bytes, chip.architecture->memories[memory]);
    return round_up(bytes + kRepeatBytes, 4096);
}

constexpr int64_t start_of(int memory) {
    return memory == 0 ? 0 : start_of(memory - 1) + room_for(memory - 1);
}

constexpr auto kStarts = [] {
    std::array<int64_t, kLocalMemories + 1> starts{};
    for (int i = 0; i <= kLocalMemories; ++i) starts[i] = start_of(i);
    return starts;
}();

}  // namespace

// It passes from core to core, so a kernel starts with another's bytes in UB, as on the chip.
struct CoreStorage {
    Mapping memories{kStarts[kLocalMemories]};
    Fiber fiber;
};

namespace {

// The last one given back is the first taken, while it is still in the host's cache.
auto& spare_storage = *new std::vector<std::unique_ptr<CoreStorage>>;

std::unique_ptr<CoreStorage> take_storage() {
    const std::lock_guard lock(process_mutex());
    if (spare_storage.empty()) return std::make_unique<CoreStorage>();
    std::unique_ptr<CoreStorage> storage = std::move(spare_storage.back());
    spare_storage.pop_back();
    return storage;
}

}  // namespace

Core::Core(const Launch& launch, Scheduler& scheduler, int index)
    : launch(launch),
      chip(*launch.chip),
      scheduler(scheduler),
      index(index),
      block(index / launch.mix.size()),
      kind(index % launch.mix.size() < launch.mix.cube ? CoreKind::Cube : CoreKind::Vector),
      sub_block(index % launch.mix.size() - (kind == CoreKind::Cube ? 0 : launch.mix.cube)),
      storage_(take_storage()) {
    for (int i = 0; i < kLocalMemories; ++i) memories_[i] = storage_->memories.data() + kStarts[i];
    for (Tool* tool : launch.tools) observers_.push_back(tool->observe(*this));
    storage_->fiber.assign([](void* core) { static_cast<Core*>(core)->run(); }, this);
}

Core::~Core() {
    const std::lock_guard lock(process_mutex());
    spare_storage.push_back(std::move(storage_));
}

void Core::run() noexcept {
    launch.kernel.run(launch.arguments);
    serve([this] {
        if (launch.warnings) check_kernel_end(*this);
        for (const auto& observer : observers_) observer->finished();
    });
}

void Core::resume() {
    current_ = this;
    storage_->fiber.resume();
    current_ = nullptr;
}

bool Core::finished() const { return storage_->fiber.finished(); }

void Core::suspend() {
    storage_->fiber.suspend();
    if (stopping_) throw Halt();
}

void Core::abandon() { storage_->fiber.abandon(); }

void Core::checkpoint() noexcept {
    steps_to_checkpoint_ = kCheckpointSteps;
    serve([this] { scheduler.checkpoint(*this); });
}

bool Core::should_warn(Kind kind, Site site, Site related) const {
    return launch.warnings && std::none_of(findings.begin(), findings.end(), [&](const Finding& f) {
               return f.kind == kind && f.site == site && f.related.site == related &&
                      (kind != Kind::Arithmetic || f.caller == caller);
           });
}

void Core::report(Finding finding) {
    finding.core = index;
    if (finding.kind == Kind::Arithmetic) finding.caller = caller;
    findings.push_back(std::move(finding));
}

void Core::fail(Finding finding) {
    finding.fatal = true;
    report(std::move(finding));
    throw Halt();
}

void Core::report_host_failure(const std::exception& error) noexcept {
    Finding finding{Kind::Capacity,
                    {},
                    concat("the host could not go on: ", error.what()),
                    "Free some of the host's memory, or launch on less data."};
    finding.fatal = true;
    report(std::move(finding));
}

}  // namespace asc_model
