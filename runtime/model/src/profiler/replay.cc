// Each core runs ahead until its pipes stand before a copy through global memory, or a signal.
// What cores share is served in the order of time, so only that needs a queue of events.
#include "profiler/replay.h"

#include <algorithm>
#include <deque>
#include <map>
#include <queue>
#include <stdexcept>
#include <tuple>

#include "profiler/flags.h"
#include "profiler/memory_system.h"
#include "profiler/tile_steps.h"

namespace asc_model::profiler {
namespace {

using Kind = Step::Kind;

// How far the scalar unit may run ahead of a pipe. It is only meant to bound the host's memory.
constexpr size_t kQueueLength = 256;
constexpr int kEventsBetweenPolls = 1 << 16;

// A pipe, and the steps that it has been given.
struct Lane {
    struct Entry {
        Step step;
        Transfer transfer;
        double time = 0;  // When it was issued. Once it has left, when it started.
    };

    std::vector<Entry> queue;
    size_t given = 0, taken = 0;
    double free = 0;    // When it can start the next step.
    double done = 0;    // When the results of all that it has started are there.
    bool held = false;  // Its first step is with the memory system, or with the cube core.

    bool empty() const { return given == taken; }
    Entry& first() { return queue[taken % kQueueLength]; }
    double start() { return std::max(free, first().time); }
    double completion() { return std::max(start(), done); }
};

// One core of the chip, with the block that it is running.
struct Player {
    struct Job {
        const Tile* tile;
        int origin, client;
        double time;
    };

    explicit Player(const Rates& rates) : tile_steps(rates) {}

    int core = 0;  // Of the launch.
    const Program* program = nullptr;
    size_t next = 0;
    TileSteps tile_steps;
    Program tile;  // Its steps come before the program's next.
    size_t next_of_tile = 0;
    std::deque<Job> jobs;
    std::array<Lane, kPipes> lanes;
    Flags flags;

    Lane& scalar() { return lanes[index(Pipe::S)]; }
    bool is_drained() const {
        return std::all_of(lanes.begin(), lanes.end(), [](const Lane& l) { return l.empty(); });
    }
    bool is_finished() const {
        return next == program->steps.size() && next_of_tile == tile.steps.size() && jobs.empty() &&
               is_drained();
    }
    double completion() const {
        double time = 0;
        for (const Lane& lane : lanes) time = std::max({time, lane.free, lane.done});
        return time;
    }
};

class Replay {
public:
    Replay(const Launch& launch, const Rates& rates, const std::vector<Program>& programs,
           size_t origins, size_t most_spans)
        : launch_(launch),
          programs_(programs),
          width_(launch.mix.size()),
          memory_(rates, launch.memory) {
        const int tracks = std::min(launch.blocks, launch.most_blocks()) * width_;
        players_.reserve(tracks);
        for (int i = 0; i < tracks; ++i) players_.emplace_back(rates);
        is_vacant_.resize(tracks / width_);
        timing_.tracks.resize(tracks);
        timing_.origins.resize(origins);
        most_spans_ = most_spans / tracks;
    }

    std::optional<Timing> run() {
        for (size_t first = 0; first < players_.size(); first += width_)
            events_.push({0, first, kVacancy});
        for (int64_t count = 1; !events_.empty(); ++count) {
            if (count % kEventsBetweenPolls == 0 && launch_.interrupted && launch_.interrupted())
                return std::nullopt;
            const auto [time, track, pipe] = events_.top();
            events_.pop();
            pipe == kVacancy ? start_block(track, time) : serve(track, pipe, time);
            while (!awake_.empty()) {
                const int next = awake_.back();
                awake_.pop_back();
                advance(next);
            }
        }
        if (finished_ < launch_.blocks)
            throw std::runtime_error("the cores wait for each other in the profiler's replay.");
        timing_.read_bytes = memory_.read_bytes;
        timing_.written_bytes = memory_.written_bytes;
        timing_.l2_bytes = memory_.l2_bytes;
        timing_.hbm_bytes = memory_.hbm_bytes;
        return std::move(timing_);
    }

private:
    using Event = std::tuple<double, int, int>;  // A time, a track, and a pipe or kVacancy.
    static constexpr int kVacancy = kPipes;

    struct Post {
        double time = kNotYet;
        std::vector<int> waiting;
    };

    void start_block(int first, double time) {
        if (started_ == launch_.blocks) return;
        is_vacant_[first / width_] = false;
        for (int i = 0; i < width_; ++i) {
            Player& player = players_[first + i];
            player.core = started_ * width_ + i;
            player.program = &programs_[player.core];
            player.next = 0;
            player.flags = {};
            player.scalar().free = time;
            awake_.push_back(first + i);
        }
        ++started_;
    }

    void advance(int track) {
        Player& player = players_[track];
        for (bool moved = true; moved;) {
            moved = issue(track);
            for (int pipe = 0; pipe < kPipes; ++pipe) moved |= drive(track, player.lanes[pipe]);
        }
        const int first = track - track % width_;
        double end = 0;
        for (int i = first; i < first + width_; ++i) {
            if (!players_[i].is_finished()) return;
            end = std::max(end, timing_.tracks[i].end = players_[i].completion());
        }
        if (is_vacant_[first / width_]) return;
        is_vacant_[first / width_] = true;
        ++finished_;
        timing_.cycles = std::max(timing_.cycles, end);
        events_.push({end, first, kVacancy});
    }

    // Hands steps to the pipes until the scalar unit has to wait. Returns whether there were any.
    bool issue(int track) {
        Player& player = players_[track];
        Lane& scalar = player.scalar();
        bool moved = false;
        for (; scalar.empty(); moved = true) {
            const bool in_tile = player.next_of_tile < player.tile.steps.size();
            if (!in_tile && player.next == player.program->steps.size()) {
                if (player.jobs.empty()) break;
                take_job(player);
                continue;
            }
            const Program& program = in_tile ? player.tile : *player.program;
            size_t& next = in_tile ? player.next_of_tile : player.next;
            Step step = program.steps[next];
            Lane& lane = player.lanes[index(step.pipe)];
            if (lane.given - lane.taken == kQueueLength) break;
            ++next;
            scalar.free += step.issue;
            timing_.tracks[track].busy[index(Pipe::S)] += step.issue;
            if (step.kind == Kind::Tile) {
                player.tile_steps.expand(program.tiles[step.number], step.origin, player.tile);
                player.next_of_tile = 0;
                continue;
            }
            if (step.kind == Kind::Set) step.number = player.flags.open(step.number);
            if (step.kind == Kind::Wait) step.number = player.flags.claim(step.number);
            if (step.kind == Kind::Wait && step.number == Flags::kNone) continue;

            if (lane.queue.size() < kQueueLength) lane.queue.emplace_back();
            Lane::Entry& entry = lane.queue[lane.given++ % kQueueLength];
            entry.time = scalar.free = std::max(scalar.free, entry.time);
            entry.step = step;
            if (step.kind == Kind::Transfer) entry.transfer = program.transfers[step.number];
            drive(track, scalar);
        }
        return moved;
    }

    void take_job(Player& player) {
        const Player::Job job = player.jobs.front();
        player.jobs.pop_front();
        player.scalar().free = std::max(player.scalar().free, job.time);
        const Pipe last = player.tile_steps.expand(*job.tile, job.origin, player.tile);
        player.tile.steps.push_back({Kind::Reply, last, job.origin, job.client});
        player.next_of_tile = 0;
    }

    // Runs a pipe's steps until one has to wait. Returns whether there were any.
    bool drive(int track, Lane& lane) {
        const size_t before = lane.taken;
        while (!lane.empty() && !lane.held && try_first(track, lane)) continue;
        return lane.taken != before;
    }

    bool try_first(int track, Lane& lane) {
        Player& player = players_[track];
        const Step& step = lane.first().step;
        const int first_of_block = track - track % width_;
        double until = 0;
        switch (step.kind) {
            case Kind::Work:
                work(track, lane, lane.start() + step.cost.cycles);
                return true;
            case Kind::Transfer:
            case Kind::Request:
                events_.push({lane.start(), track, index(step.pipe)});
                lane.held = true;
                return false;
            case Kind::Reply: {
                Lane& client = players_[first_of_block + step.number].lanes[index(Pipe::FIX)];
                pass(client, lane.completion());
                awake_.push_back(first_of_block + step.number);
                break;
            }
            case Kind::Set:
                player.flags.set(step.number, lane.completion());
                break;
            case Kind::Wait:
                until = player.flags.take(step.number);
                break;
            case Kind::Drain:
                for (const Lane& other : player.lanes) {
                    if (&other != &lane && !other.empty()) return false;
                }
                until = player.completion();
                break;
            case Kind::Post: {
                Post& post = posts_[{player.core, step.number}];
                post.time = lane.completion();
                for (const int waiter : std::exchange(post.waiting, {})) awake_.push_back(waiter);
                break;
            }
            case Kind::Receive: {
                Post& post = posts_[{step.origin, step.number}];
                until = post.time;
                if (until == kNotYet &&
                    !std::count(post.waiting.begin(), post.waiting.end(), track))
                    post.waiting.push_back(track);
                break;
            }
            case Kind::Tile:
                break;
        }
        if (until == kNotYet) return false;
        pass(lane, until);
        return true;
    }

    // Ends the first step, and lets the next start no earlier than `until`.
    static void pass(Lane& lane, double until) {
        lane.first().time = lane.start();
        lane.free = std::max(lane.first().time, until);
        lane.held = false;
        ++lane.taken;
    }

    void work(int track, Lane& lane, double end) {
        const Step& step = lane.first().step;
        const double start = lane.start(), cycles = end - start;
        Track& record = timing_.tracks[track];
        record.busy[index(step.pipe)] += cycles;
        timing_.origins[step.origin].busy[index(step.pipe)] += cycles;
        if (cycles > 0 && record.spans.size() < most_spans_) {
            record.spans.push_back({step.origin, players_[track].core / width_, step.pipe, start,
                                    static_cast<float>(cycles)});
        } else if (cycles > 0) {
            record.cut_at = std::min(start, record.cut_at.value_or(start));
        }
        lane.done = std::max(lane.done, end + step.cost.latency);
        pass(lane, end);
    }

    // The step that a pipe is held for has come to its turn.
    void serve(int track, int pipe, double start) {
        Lane& lane = players_[track].lanes[pipe];
        const Lane::Entry& entry = lane.first();
        if (entry.step.kind == Kind::Request) {
            const int member = track % width_;
            const Tile& tile = players_[track].program->tiles[entry.step.number];
            players_[track - member].jobs.push_back({&tile, entry.step.origin, member, start});
            return awake_.push_back(track - member);
        }
        timing_.origins[entry.step.origin].bytes[pipe] += entry.transfer.bytes();
        const Chip& chip = *launch_.chip;
        const int cores = track % width_ < launch_.mix.cube ? chip.cube_cores : chip.vector_cores;
        const double end = memory_.serve(entry.transfer, start, cores);
        work(track, lane, std::max(start + entry.step.cost.cycles, end));
        awake_.push_back(track);
    }

    const Launch& launch_;
    const std::vector<Program>& programs_;
    const int width_;  // The cores of a block.
    MemorySystem memory_;
    std::vector<Player> players_;
    std::vector<bool> is_vacant_;
    std::vector<int> awake_;
    std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
    std::map<std::pair<int, int>, Post> posts_;  // By the sender and the token.
    int started_ = 0, finished_ = 0;
    size_t most_spans_;  // Of each track.
    Timing timing_;
};

}  // namespace

std::optional<Timing> replay(const Launch& launch, const Rates& rates,
                             const std::vector<Program>& programs, size_t origins,
                             size_t most_spans) {
    return Replay(launch, rates, programs, origins, most_spans).run();
}

}  // namespace asc_model::profiler
