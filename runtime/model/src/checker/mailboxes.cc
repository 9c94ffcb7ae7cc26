// Orders a core that polls a flag in global memory after the core that stores it.
#include "checker/mailboxes.h"

#include "checker/checker.h"
#include "checker/core_checker.h"

namespace asc_model {
namespace {

// A store costs a letter unless it is plainly data. A flag comes soon after its data is written
// back, and a core has few flags.
constexpr int kMostStoresAfterWriteBack = 16;
constexpr size_t kMostFlagsOfCore = 256;

// Only cores that run at once can wait for each other.
bool may_poll(const Launch& launch) {
    return launch.cores() > 1 && launch.blocks <= launch.chip->vector_cores;
}

}  // namespace

void Mailboxes::post(int64_t address, int sender, Message message) {
    const std::lock_guard lock(mutex_);
    Box& box = boxes_[address];
    box.letters.insert_or_assign(sender, std::move(message));
    ++box.version;
}

Mailboxes::Letters Mailboxes::collect(int64_t address, uint64_t& version) {
    const std::lock_guard lock(mutex_);
    const auto box = boxes_.find(address);
    if (box == boxes_.end() || box->second.version == version) return {};
    version = box->second.version;
    return box->second.letters;
}

bool Mailboxes::is_wait(const SourceText& source, Site site) {
    const std::lock_guard lock(mutex_);
    const auto [entry, is_new] = waits_.try_emplace({site.file, site.line});
    if (is_new) entry->second = source.is_in_open_loop(site);
    return entry->second;
}

void CoreChecker::post_flag(const Sync& store) {
    const bool cached = store.step == Sync::Step::Store;
    if (!may_poll(core_.launch)) return;
    if (cached && stores_since_write_back_ == kMostStoresAfterWriteBack) return;
    stores_since_write_back_ += cached;
    if (!own_flags_.count(store.first_byte) && own_flags_.size() == kMostFlagsOfCore) return;
    own_flags_.insert(store.first_byte);

    has_posted_ = true;
    Message message{timeline_.completion(Pipe::S), generation_, counters_.post()};
    message.clock.own[index(Pipe::S)] += 1 + cached;  // The store itself, and its write-back.
    checker_.mailboxes.post(store.first_byte, core_.index, std::move(message));
}

void CoreChecker::poll_flag(const Use& use, int64_t address) {
    const Origin& origin = origins_[use.stamp.origin];
    const bool is_fresh = origin.is_uncached() || has_invalidated_;
    if (origin.access == Access::Write || !is_fresh || !may_poll(core_.launch)) return;
    if (origin.role == Origin::Role::Unknown) {
        const bool waits = checker_.mailboxes.is_wait(core_.launch.source, origin.site);
        origins_.set_role(use.stamp.origin, waits ? Origin::Role::Wait : Origin::Role::Plain);
    }
    if (origin.role != Origin::Role::Wait) return;
    for (const auto& [sender, message] : checker_.mailboxes.collect(address, heard_[address])) {
        if (sender != core_.index) hear(Pipe::S, sender, message);
    }
}

}  // namespace asc_model
