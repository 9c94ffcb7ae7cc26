// Runs the cores of a launch on the host's threads, and carries signals between them.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <tuple>

#include "machine/core.h"
#include "machine/process.h"

namespace asc_model {

// `count` cores, in runs of `run` neighbours that start at `first`, `first + step`, and so on.
struct CoreSet {
    int first;
    int count = 1;
    int step = 1;
    int run = 1;

    constexpr int operator[](int i) const { return first + i / run * step + i % run; }
};

// Bytes that one core writes into the memory of another.
struct Parcel {
    Memory memory;
    std::vector<Range> places;
    std::vector<std::byte> bytes;  // Those of each place in turn.
    int next_post = 0;             // Of its sender.
};

// No more cores are under way at once than the chip has. The launching thread starts alone, and
// calls on the pool only when the launch has lasted long enough to repay the wake-up.
class Scheduler final : private Job {
public:
    explicit Scheduler(const Launch&);
    Outcome run();

    // The rest is for a core to call, from inside.

    void checkpoint(Core&);

    // Sends `flag` to each receiver, once `pipe` has finished all that it was given.
    void post(Core&, Pipe, int flag, CoreSet receivers);
    // Has the launch report `finding` if it ends before all of this core's posts of `flag` are
    // taken.
    void expect_taken(const Core&, int flag, Finding finding);
    // Holds `pipe` until it can take one `flag` from each sender. A deadlock's report calls the
    // flag `what`, or else by its number.
    void receive(Core&, Site, Pipe, int flag, CoreSet senders, std::string what = {});
    // The receiver gets the parcel when it takes a flag that this core posts later.
    void send(Core&, int receiver, Parcel);
    // Holds the core until an int32 in GM is `!to`, and makes it `to`. Its scalar unit then comes
    // after that of the core that changed the word last.
    void toggle(Core&, Site, std::byte* word, bool to, std::string what);

    // Adds one to an int32 in GM, once `pipe` has finished all that it was given. Returns false if
    // the word held something that no such call had put there.
    bool count_up(Core&, Pipe, std::byte* word);
    // Holds the core until `count_up` has been called `to` times, and puts its scalar unit after
    // those calls from number `from` on.
    void await_count(Core&, Site, const std::byte* word, int from, int to, std::string what);

    // Held for an atomic operation on global memory.
    std::mutex& atomic_mutex() { return atomic_mutex_; }

private:
    using Clock = std::chrono::steady_clock;
    using Channel = std::tuple<int, int, int>;  // The receiver, the flag and the sender.

    // A flag from each of some senders, or else the value of a word in GM.
    struct Wait {
        Site site;
        std::string what;
        int flag = 0;
        CoreSet senders{0, 0};
        const std::byte* word = nullptr;
        int32_t value = 0;
        bool counted = false;  // It is enough that the word has been counted up `value` times.
    };

    struct Resident {
        enum class State { Running, Ready, Waiting };

        Resident(const Launch& launch, Scheduler& scheduler, int index)
            : core(launch, scheduler, index) {}

        Core core;
        State state = State::Running;
        Clock::time_point slice_start;
        int posts = 0;
        int slices_after_fault = 0;
        std::optional<Wait> wait;
    };
    using Residents = std::list<Resident>;

    struct Result {
        std::vector<Finding> findings;
        std::string output;
    };

    void help() override { work(false); }
    void work(bool launching);
    void recruit_if_due(Clock::time_point now);
    void ask_host(std::unique_lock<std::mutex>&);
    bool can_start() const;
    // A core to start, or else a ready one, which is of `block` if it can be.
    Residents::iterator next(int block);
    void settle(Residents::iterator);
    void break_deadlock();
    Finding describe_deadlock() const;
    Resident& resident_of(const Core&);
    void hold(Core&, std::unique_lock<std::mutex>&, Wait);
    std::vector<int> missing_senders(const Resident&) const;
    bool is_blocked(const Resident&) const;
    void deliver(Core&, int sender, int token);
    bool wake_word_waiters();
    void report_untaken(std::vector<Finding>&) const;
    Outcome gather();

    const Launch& launch_;
    const int resident_limit_;
    const Clock::time_point start_ = Clock::now();
    Clock::time_point last_asked_ = start_;
    bool alone_;  // The pool may still be called on. Until then, there is one thread.
    bool recruited_ = false;

    std::mutex mutex_;
    std::condition_variable changed_;
    Residents residents_;
    int started_ = 0;
    int running_ = 0;
    int first_fault_;
    bool interrupted_ = false;
    bool out_of_memory_ = false;
    std::map<Channel, std::deque<int>> posts_;
    std::map<const std::byte*, Sync> toggles_;  // For each word, how to hear of its last change.
    std::map<const std::byte*, std::vector<Sync>> counts_;  // The same for each step of a count.
    std::map<std::pair<int, int>, Finding> expected_;       // By the sender and the flag.
    std::map<std::pair<int, int>, std::deque<Parcel>> parcels_;  // By the receiver and the sender.
    std::map<int, Result> results_;

    std::mutex atomic_mutex_;
};

}  // namespace asc_model
