// The scheduler's signals between cores, and its account of a deadlock.
#include <algorithm>
#include <cstring>

#include "machine/scheduler.h"
#include "machine/text.h"

namespace asc_model {
namespace {

constexpr size_t kCoresNamed = 4;
constexpr size_t kWaitersNamed = 8;

std::string name_cores(const Launch& launch, const std::vector<int>& cores) {
    std::string text;
    for (size_t i = 0; i < std::min(cores.size(), kCoresNamed); ++i) {
        text += concat(i > 0 ? ", " : "", launch.name_of_core(cores[i]));
    }
    if (cores.size() > kCoresNamed) text += concat(" and ", cores.size() - kCoresNamed, " more");
    return text;
}

int32_t load(const std::byte* word) {
    int32_t value;
    std::memcpy(&value, word, sizeof value);
    return value;
}

}  // namespace

void Scheduler::hold(Core& core, std::unique_lock<std::mutex>& lock, Wait wait) {
    Resident& self = resident_of(core);
    self.wait = std::move(wait);
    // Another core that waits for the same word may get there first.
    while (is_blocked(self)) {
        lock.unlock();
        core.suspend();
        lock.lock();
    }
    self.wait.reset();
}

void Scheduler::post(Core& core, Pipe pipe, int flag, CoreSet receivers) {
    std::unique_lock lock(mutex_);
    const int token = resident_of(core).posts++;
    lock.unlock();
    core.notify({Sync::Step::Post, pipe, token});
    lock.lock();
    for (int i = 0; i < receivers.count; ++i)
        posts_[{receivers[i], flag, core.index}].push_back(token);
    for (Resident& other : residents_) {
        if (other.state == Resident::State::Waiting && other.wait->flag == flag &&
            !is_blocked(other)) {
            other.state = Resident::State::Ready;
            changed_.notify_one();
        }
    }
}

void Scheduler::expect_taken(const Core& core, int flag, Finding finding) {
    const std::lock_guard lock(mutex_);
    finding.core = core.index;
    expected_.insert_or_assign({core.index, flag}, std::move(finding));
}

void Scheduler::report_untaken(std::vector<Finding>& findings) const {
    for (const auto& [channel, tokens] : posts_) {
        const auto found = expected_.find({std::get<2>(channel), std::get<1>(channel)});
        if (tokens.empty() || found == expected_.end()) continue;
        const auto same = [&](const Finding& each) { return each.site == found->second.site; };
        if (std::none_of(findings.begin(), findings.end(), same)) findings.push_back(found->second);
    }
}

void Scheduler::receive(Core& core, Site site, Pipe pipe, int flag, CoreSet senders,
                        std::string what) {
    std::unique_lock lock(mutex_);
    hold(core, lock, {site, std::move(what), flag, senders});
    std::vector<int> tokens;
    for (int i = 0; i < senders.count; ++i) {
        std::deque<int>& channel = posts_[{core.index, flag, senders[i]}];
        tokens.push_back(channel.front());
        channel.pop_front();
        deliver(core, senders[i], tokens.back());
    }
    lock.unlock();
    for (int i = 0; i < senders.count; ++i)
        core.notify({Sync::Step::Receive, pipe, tokens[i], senders[i]});
}

void Scheduler::send(Core& core, int receiver, Parcel parcel) {
    const std::lock_guard lock(mutex_);
    parcel.next_post = resident_of(core).posts;
    parcels_[{receiver, core.index}].push_back(std::move(parcel));
}

void Scheduler::deliver(Core& core, int sender, int token) {
    const auto found = parcels_.find({core.index, sender});
    if (found == parcels_.end()) return;
    for (auto& queue = found->second; !queue.empty() && queue.front().next_post <= token;
         queue.pop_front()) {
        const Parcel& parcel = queue.front();
        const std::byte* from = parcel.bytes.data();
        for (const Range place : parcel.places) {
            std::memcpy(core.memory(parcel.memory) + place.begin, from, place.size());
            from += place.size();
            Sync sync{Sync::Step::Deliver};
            sync.line = place;
            sync.memory = parcel.memory;
            core.notify(sync);
        }
    }
}

void Scheduler::toggle(Core& core, Site site, std::byte* word, bool to, std::string what) {
    std::unique_lock lock(mutex_);
    hold(core, lock, {site, std::move(what), 0, {0, 0}, word, !to});
    if (const auto last = toggles_.find(word); last != toggles_.end()) core.notify(last->second);
    const int token = resident_of(core).posts++;
    core.notify({Sync::Step::Post, Pipe::S, token});
    toggles_[word] = {Sync::Step::Receive, Pipe::S, token, core.index};
    const int32_t value = to;
    std::memcpy(word, &value, sizeof value);
    wake_word_waiters();
}

bool Scheduler::count_up(Core& core, Pipe pipe, std::byte* word) {
    const std::lock_guard lock(mutex_);
    const int token = resident_of(core).posts++;
    core.notify({Sync::Step::Post, pipe, token});
    std::vector<Sync>& steps = counts_[word];
    const bool intact = load(word) == static_cast<int32_t>(steps.size());
    steps.push_back({Sync::Step::Receive, Pipe::S, token, core.index});
    const uint32_t value = static_cast<uint32_t>(load(word)) + 1;
    std::memcpy(word, &value, sizeof value);
    wake_word_waiters();
    return intact;
}

void Scheduler::await_count(Core& core, Site site, const std::byte* word, int from, int to,
                            std::string what) {
    std::unique_lock lock(mutex_);
    const std::vector<Sync>& steps = counts_[word];
    hold(core, lock, {site, std::move(what), 0, {0, 0}, word, to, true});
    for (int i = from; i < to; ++i) core.notify(steps[i]);
}

bool Scheduler::wake_word_waiters() {
    bool woken = false;
    for (Resident& each : residents_) {
        if (each.state != Resident::State::Waiting || !each.wait->word || is_blocked(each))
            continue;
        each.state = Resident::State::Ready;
        changed_.notify_one();
        woken = true;
    }
    return woken;
}

bool Scheduler::is_blocked(const Resident& resident) const {
    if (!resident.wait) return false;
    const Wait& wait = *resident.wait;
    if (!wait.word) return !missing_senders(resident).empty();
    if (!wait.counted) return load(wait.word) != wait.value;
    return static_cast<int32_t>(counts_.at(wait.word).size()) < wait.value;
}

std::vector<int> Scheduler::missing_senders(const Resident& resident) const {
    std::vector<int> missing;
    for (int i = 0; i < resident.wait->senders.count; ++i) {
        const auto channel =
            posts_.find({resident.core.index, resident.wait->flag, resident.wait->senders[i]});
        if (channel == posts_.end() || channel->second.empty())
            missing.push_back(resident.wait->senders[i]);
    }
    return missing;
}

// No core runs, and none can start: those that are left all wait.
void Scheduler::break_deadlock() {
    // A plain copy may have changed a word that a core waits for.
    if (residents_.empty() || wake_word_waiters()) return;
    residents_.sort(
        [](const Resident& a, const Resident& b) { return a.core.index < b.core.index; });
    // After a fault or an interrupt, the waiting is only its consequence.
    if (first_fault_ == launch_.cores() && !interrupted_ && !out_of_memory_) {
        residents_.front().core.report(describe_deadlock());
        first_fault_ = residents_.front().core.index;
    }
    for (Resident& resident : residents_) {
        resident.core.stop();
        resident.state = Resident::State::Ready;
    }
}

Finding Scheduler::describe_deadlock() const {
    const Wait& first = *residents_.front().wait;
    Finding finding{Kind::Deadlock, first.site, "cores wait for signals that can never come:",
                    "Make each core that is waited for send its signal before it waits or ends. "
                    "Every block must reach a barrier, the same number of times."};
    finding.fatal = true;
    size_t named = 0;
    for (const Resident& each : residents_) {
        const Wait& wait = *each.wait;
        const std::string name = launch_.name_of_core(each.core.index);
        if (named++ < kWaitersNamed) {
            finding.message += concat("\n  ", name, " waits for ",
                                      wait.what.empty() ? concat("flag ", wait.flag) : wait.what);
            if (!wait.word)
                finding.message += " from " + name_cores(launch_, missing_senders(each));
        }
        if (wait.word && !wait.counted && load(wait.word) != !wait.value) {
            finding.cure = concat("Fill the workspace with zeros before the launch: it holds ",
                                  load(wait.word), ".");
        }
        if (!finding.related.site.file && !(wait.site == first.site)) {
            finding.related = {wait.site, concat(name, " waits here")};
        }
    }
    if (named > kWaitersNamed)
        finding.message += concat("\n  and ", named - kWaitersNamed, " more wait");
    if (started_ < launch_.cores()) {
        finding.cure = concat("Launch at most ", launch_.most_blocks(),
                              " blocks: later ones start only when earlier ones have ended.");
    }
    return finding;
}

}  // namespace asc_model
