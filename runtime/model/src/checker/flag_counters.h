// Finds flags whose senders can get so far ahead of a core that its counter overflows.
//
// A set is safe if it is known to follow the wait that made room for it. Only signals carry such
// news, so the verdict does not depend on how far ahead a sender happened to run.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <vector>

namespace asc_model {

// For each core, how many of its posts are known to have been made.
using PostsHeard = std::vector<int>;

class FlagCounters {
public:
    FlagCounters(int core, int cores) : core_(core), cores_(cores) {}

    // What this core's next post carries.
    const PostsHeard& post();
    void receive(const PostsHeard&);
    // Notes a wait that took the last `senders` of the posts received, one or two. Returns whether
    // the counter is sure to have had room for them.
    bool count(int flag, int senders);

private:
    int core_, cores_;
    PostsHeard heard_;
    std::array<int, 2> echoes_ = {};  // This core's posts that the last two senders had heard.
    std::map<int, std::deque<int>> waits_;  // The posts before each of a flag's latest waits.
};

}  // namespace asc_model
