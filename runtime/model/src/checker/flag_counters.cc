// A vector clock that ticks at each signal between cores.
#include "checker/flag_counters.h"

#include <algorithm>

#include "machine/signal_state.h"

namespace asc_model {

const PostsHeard& FlagCounters::post() {
    heard_.resize(cores_);
    ++heard_[core_];
    return heard_;
}

void FlagCounters::receive(const PostsHeard& theirs) {
    heard_.resize(cores_);
    for (int core = 0; core < cores_; ++core) heard_[core] = std::max(heard_[core], theirs[core]);
    echoes_ = {theirs[core_], echoes_[0]};
}

// The counter rises only when every sender has set the flag, so it is enough that one holds back.
bool FlagCounters::count(int flag, int senders) {
    std::deque<int>& waits = waits_[flag];
    waits.push_back(heard_[core_]);
    if (waits.size() <= kMostSets) return true;
    const int before_room_was_made = waits.front();
    waits.pop_front();
    return *std::max_element(echoes_.begin(), echoes_.begin() + senders) > before_room_was_made;
}

}  // namespace asc_model
