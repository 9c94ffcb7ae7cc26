// Carries clocks along flags, and from core to core.
#include "checker/timeline.h"

#include <algorithm>

namespace asc_model {
namespace {

void raise(std::array<Time, kPipes>& times, const std::array<Time, kPipes>& floor) {
    for (int pipe = 0; pipe < kPipes; ++pipe) times[pipe] = std::max(times[pipe], floor[pipe]);
}

bool covers(const Knowledge& a, const Knowledge& b) {
    bool all = true;
    for (size_t core = 0; core < a.size(); ++core) {
        for (int pipe = 0; pipe < kPipes; ++pipe) all &= a[core][pipe] >= b[core][pipe];
    }
    return all;
}

}  // namespace

Knowledge& Clock::own_copy(size_t cores) {
    if (!others) others = std::make_shared<Knowledge>(cores);
    if (others.use_count() > 1) others = std::make_shared<Knowledge>(*others);
    return *others;
}

void Clock::join_others(const std::shared_ptr<Knowledge>& more) {
    if (!others || covers(*more, *others)) {
        others = more;
    } else if (!covers(*others, *more)) {
        Knowledge& known = own_copy(more->size());
        for (size_t core = 0; core < known.size(); ++core) raise(known[core], (*more)[core]);
    }
}

void Clock::hear(const Clock& other, int sender, int cores) {
    Knowledge& known = own_copy(cores);
    raise(known[sender], other.own);
    for (int core = 0; other.others && core < cores; ++core)
        raise(known[core], (*other.others)[core]);
}

void Timeline::set(Pipe pipe, int token) {
    for (auto& [each, clock] : tokens_) {
        if (each == token) {
            clock = completion(pipe);
            return;
        }
    }
    tokens_.emplace_back(token, completion(pipe));
}

void Timeline::wait(Pipe pipe, int token) {
    for (auto& entry : tokens_) {
        if (entry.first != token) continue;
        clock(pipe).join(entry.second);
        if (&entry != &tokens_.back()) entry = std::move(tokens_.back());
        tokens_.pop_back();
        return;
    }
}

void Timeline::drain() {
    Clock& scalar = clock(Pipe::S);
    for (const Clock& each : clocks_) scalar.join(each);
    scalar.own = issued_;
    clocks_.fill(Clock(scalar));
}

// A clock's entry only ever takes the value of another's, or the time of the last instruction.
Rounding Timeline::rounding() const {
    Rounding rounding;
    for (int pipe = 0; pipe < kPipes; ++pipe) {
        if (issued_[pipe] == 0) continue;
        std::vector<Time>& marks = rounding.marks_[pipe];
        marks.reserve(1 + kPipes + tokens_.size());
        marks.push_back(issued_[pipe]);
        for (const Clock& clock : clocks_) marks.push_back(clock.own[pipe]);
        for (const auto& [token, clock] : tokens_) marks.push_back(clock.own[pipe]);
        std::sort(marks.begin(), marks.end());
        marks.erase(std::unique(marks.begin(), marks.end()), marks.end());
    }
    return rounding;
}

}  // namespace asc_model
