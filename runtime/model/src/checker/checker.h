// The checker: finds races and uses of undefined bytes, from the records of a launch.
//
// Each core is checked as it runs, in its own program order. What cores do to each other is checked
// when all have finished, from their logs. So no verdict depends on the timing of threads.
#pragma once

#include <map>
#include <mutex>

#include "checker/access_log.h"
#include "checker/mailboxes.h"
#include "machine/launch.h"

namespace asc_model {

class Checker final : public Tool {
public:
    explicit Checker(const Launch& launch) : launch_(launch) {}

    std::unique_ptr<Observer> observe(Core&) override;
    void conclude(std::vector<Finding>&) override;

    // For the cores' own checkers.
    void send(int sender, int token, Message);
    const Message& message(int sender, int token);
    void submit(int core, CoreLog);
    Mailboxes mailboxes;

private:
    const Launch& launch_;
    std::mutex mutex_;
    std::map<std::pair<int, int>, Message> messages_;
    std::map<int, CoreLog> logs_;
};

}  // namespace asc_model
