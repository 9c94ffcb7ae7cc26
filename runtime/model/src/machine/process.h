// The threads and the lock that all launches of a process share. Both are sound after a `fork`.
#pragma once

#include <mutex>

namespace asc_model {

// Guards short changes to process-wide state. No thread holds it across a `fork`.
std::mutex& process_mutex();

// Work that idle threads can join.
class Job {
public:
    // Lets up to `count` threads of the pool call `help`. Some may come late, or not at all.
    void recruit(int count);
    // Lets no more in, and waits for those that came.
    void dismiss();

protected:
    ~Job() = default;

private:
    friend class ThreadPool;
    virtual void help() = 0;

    int vacancies_ = 0;
    int helpers_ = 0;
};

}  // namespace asc_model
