// When each flag of a core is set, in a replay.
#pragma once

#include <utility>
#include <vector>

namespace asc_model::profiler {

inline constexpr double kNotYet = -1;

// A Wait is paired with its Set as both are issued, in program order.
class Flags {
public:
    static constexpr int kNone = -1;

    // As a Set is issued: a new flag, which is not set yet.
    int open(int token) {
        if (const int unheard = claim(token); unheard != kNone) {
            if (std::exchange(times_[unheard], kUnwanted) != kNotYet) spare_.push_back(unheard);
        }
        if (spare_.empty()) {
            spare_.push_back(times_.size());
            times_.emplace_back();
        }
        const int flag = by_token_[token] = spare_.back();
        spare_.pop_back();
        times_[flag] = kNotYet;
        return flag;
    }
    // As a Wait is issued: the flag that it waits for, or kNone.
    int claim(int token) {
        if (token >= static_cast<int>(by_token_.size())) by_token_.resize(token + 1, kNone);
        return std::exchange(by_token_[token], kNone);
    }
    void set(int flag, double time) {
        if (std::exchange(times_[flag], time) == kUnwanted) spare_.push_back(flag);
    }
    // When it was set, or kNotYet.
    double take(int flag) {
        if (times_[flag] != kNotYet) spare_.push_back(flag);
        return times_[flag];
    }

private:
    static constexpr double kUnwanted = -2;

    std::vector<int> by_token_, spare_;
    std::vector<double> times_;
};

}  // namespace asc_model::profiler
