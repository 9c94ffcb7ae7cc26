// Happens-before among the pipes of one core, as vector clocks.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

#include "machine/hardware.h"

namespace asc_model {

// The number of an instruction among those of its pipe, from 1.
using Time = uint32_t;
inline constexpr Time kNever = UINT32_MAX;

// For each pipe of each core, the last of its instructions that is known to have finished.
using Knowledge = std::vector<std::array<Time, kPipes>>;

// What has surely finished at some point in a pipe.
struct Clock {
    std::array<Time, kPipes> own = {};
    std::shared_ptr<Knowledge> others;  // Null until the core has heard from another.

    void join(const Clock& other) {
        for (int pipe = 0; pipe < kPipes; ++pipe) own[pipe] = std::max(own[pipe], other.own[pipe]);
        if (other.others && others != other.others) join_others(other.others);
    }

    // Joins the clock of another core, one of `cores`.
    void hear(const Clock& other, int sender, int cores);

private:
    void join_others(const std::shared_ptr<Knowledge>&);
    Knowledge& own_copy(size_t cores);
};

// Maps each time to the latest that no clock, present or future, can tell from it. Accesses that
// differ only in such times can share a record, which is what bounds the checker's memory.
class Rounding {
public:
    Time operator()(Pipe pipe, Time time) const {
        for (const Time mark : marks_[index(pipe)]) {
            if (time <= mark) return mark;
        }
        return time;
    }

private:
    friend class Timeline;
    std::vector<Time> marks_[kPipes];  // Ascending.
};

class Timeline {
public:
    // Starts an instruction, and returns its time. The scalar unit issues every one, so whatever
    // that has waited for is over.
    Time begin(Pipe pipe) {
        clocks_[index(pipe)].join(clocks_[index(Pipe::S)]);
        return issued_[index(pipe)] + 1;
    }
    // After four billion instructions time stands still, which can only hide a race.
    void end(Pipe pipe) { issued_[index(pipe)] += issued_[index(pipe)] < kNever - 2; }

    // Whether an instruction of `earlier` is the one that has begun on `pipe`, or ends before it.
    bool precedes(Pipe earlier, Time time, Pipe pipe) const {
        return time <= clocks_[index(pipe)].own[index(earlier)] ||
               (earlier == pipe && (pipe == Pipe::S || time > issued_[index(pipe)]));
    }

    Clock& clock(Pipe pipe) { return clocks_[index(pipe)]; }

    // What has finished once `pipe` has finished all that it was given.
    Clock completion(Pipe pipe) const {
        Clock clock = clocks_[index(pipe)];
        clock.join(clocks_[index(Pipe::S)]);
        clock.own[index(pipe)] = issued_[index(pipe)];
        return clock;
    }

    void order(Pipe from, Pipe to) { clock(to).join(completion(from)); }
    void set(Pipe, int token);
    void wait(Pipe, int token);
    void drain();

    Rounding rounding() const;

private:
    std::array<Time, kPipes> issued_ = {};
    std::array<Clock, kPipes> clocks_;
    std::vector<std::pair<int, Clock>> tokens_;  // Those that are set, and not yet waited for.
};

}  // namespace asc_model
