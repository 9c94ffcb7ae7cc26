// Picks the next core to run, and gathers what the cores found.
#include "machine/scheduler.h"

#include <algorithm>
#include <new>

namespace asc_model {
namespace {

using namespace std::chrono_literals;

constexpr auto kWakeUpCost = 30us;
// A core that spins on global memory gives way to the one that it waits for after this long.
constexpr auto kSlice = 5ms;
constexpr auto kHostInterval = 50ms;
// After a fault, a lower-numbered core may still find one of its own. It may also be spinning for
// the core that faulted, so it gets no more than this.
constexpr int kSlicesAfterFault = 400;
// A core that has to wait hands its thread to another of its block, whose data is in that thread's
// cache. After this many in a row, the other blocks get a turn, since this one may wait for them.
constexpr int kHandOvers = 256;
constexpr int kAnyBlock = -1;

bool same_place(const Finding& a, const Finding& b) {
    return a.kind == b.kind && a.fatal == b.fatal && a.site == b.site &&
           a.related.site == b.related.site && a.caller == b.caller;
}

}  // namespace

Outcome run(const Launch& launch) { return Scheduler(launch).run(); }

Scheduler::Scheduler(const Launch& launch)
    : launch_(launch),
      resident_limit_(launch.most_blocks() * launch.mix.size()),
      alone_(launch.threads > 1 && launch.cores() > 1),
      first_fault_(launch.cores()) {}

Outcome Scheduler::run() {
    work(true);
    if (recruited_) dismiss();
    if (out_of_memory_) throw std::bad_alloc();
    return gather();
}

void Scheduler::work(bool launching) {
    std::unique_lock lock(mutex_);
    int block = kAnyBlock, hand_overs = 0;
    while (can_start() || !residents_.empty()) {
        if (launching && started_ > 0) ask_host(lock);
        const auto resident = next(block);
        if (resident != residents_.end()) {
            resident->state = Resident::State::Running;
            ++running_;
            lock.unlock();
            resident->slice_start = Clock::now();
            recruit_if_due(resident->slice_start);
            resident->core.resume();
            lock.lock();
            --running_;
            const bool hands_over = resident->wait && ++hand_overs % kHandOvers != 0;
            block = hands_over ? resident->core.index / launch_.mix.size() : kAnyBlock;
            settle(resident);
        } else if (running_ > 0) {
            changed_.wait_for(lock, kHostInterval);
        } else {
            break_deadlock();
        }
    }
}

void Scheduler::recruit_if_due(Clock::time_point now) {
    if (!alone_ || now - start_ < kWakeUpCost) return;
    alone_ = false;
    recruited_ = true;
    recruit(std::min({launch_.threads, launch_.cores(), resident_limit_}) - 1);
}

void Scheduler::checkpoint(Core& core) {
    const Clock::time_point now = Clock::now();
    recruit_if_due(now);
    std::unique_lock lock(mutex_);
    const bool slice_over = now - resident_of(core).slice_start > kSlice;
    lock.unlock();
    if (slice_over) core.suspend();
}

void Scheduler::ask_host(std::unique_lock<std::mutex>& lock) {
    if (!launch_.interrupted || interrupted_ || Clock::now() - last_asked_ < kHostInterval) return;
    lock.unlock();
    const bool interrupted = launch_.interrupted();
    last_asked_ = Clock::now();
    lock.lock();
    interrupted_ = interrupted;
}

bool Scheduler::can_start() const {
    // The first cores all start, even after a fault: a lower-numbered one may wait for them.
    const int end = std::min(launch_.cores(), std::max(first_fault_, resident_limit_));
    return started_ < end && !interrupted_ && !out_of_memory_;
}

Scheduler::Residents::iterator Scheduler::next(int block) {
    if (can_start() && static_cast<int>(residents_.size()) < resident_limit_) {
        try {
            return residents_.emplace(residents_.end(), launch_, *this, started_++);
        } catch (const std::bad_alloc&) {
            out_of_memory_ = true;
        }
    }
    auto ready = residents_.end();
    for (auto each = residents_.begin(); each != residents_.end(); ++each) {
        if (each->state != Resident::State::Ready) continue;
        const bool is_wanted = block == kAnyBlock || each->core.index / launch_.mix.size() == block;
        if (is_wanted || ready == residents_.end()) ready = each;
        if (is_wanted) break;
    }
    if (ready != residents_.end() && (interrupted_ || out_of_memory_)) ready->core.stop();
    return ready;
}

void Scheduler::settle(Residents::iterator resident) {
    Core& core = resident->core;
    if (core.finished()) {
        if (core.faulted()) first_fault_ = std::min(first_fault_, core.index);
        if (!core.findings.empty() || !core.output.empty()) {
            results_[core.index] = {std::move(core.findings), std::move(core.output)};
        }
        residents_.erase(resident);
    } else {
        resident->state = is_blocked(*resident) ? Resident::State::Waiting : Resident::State::Ready;
        if (!resident->wait && first_fault_ < launch_.cores() &&
            (core.index > first_fault_ || ++resident->slices_after_fault > kSlicesAfterFault)) {
            core.stop();
        }
        residents_.splice(residents_.end(), residents_, resident);
    }
    if (recruited_) changed_.notify_all();
}

Scheduler::Resident& Scheduler::resident_of(const Core& core) {
    return *std::find_if(residents_.rbegin(), residents_.rend(),
                         [&](const Resident& each) { return &each.core == &core; });
}

Outcome Scheduler::gather() {
    Outcome outcome;
    outcome.interrupted = interrupted_;
    for (auto& [core, result] : results_) {
        if (core > first_fault_) break;
        outcome.output += result.output;
        for (Finding& finding : result.findings) {
            const auto same = [&](const Finding& other) { return same_place(finding, other); };
            if (std::none_of(outcome.findings.begin(), outcome.findings.end(), same)) {
                outcome.findings.push_back(std::move(finding));
            }
        }
    }
    if (!interrupted_ && first_fault_ == launch_.cores()) {
        if (launch_.warnings) report_untaken(outcome.findings);
        for (Tool* tool : launch_.tools) tool->conclude(outcome.findings);
    }
    return outcome;
}

}  // namespace asc_model
