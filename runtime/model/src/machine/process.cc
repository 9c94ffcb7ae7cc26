// The pool of threads, which grows on demand and lasts as long as the process.
#include "machine/process.h"

#include <pthread.h>

#include <algorithm>
#include <condition_variable>
#include <system_error>
#include <thread>
#include <vector>

namespace asc_model {

class ThreadPool {
public:
    void offer(Job& job, int count) {
        const std::lock_guard lock(process_mutex());
        job.vacancies_ = count;
        jobs_.push_back(&job);
        try {
            for (; threads_ < count; ++threads_) std::thread([this] { serve(); }).detach();
        } catch (const std::system_error&) {
            // The host gives no more threads. The launching one can do the whole job.
        }
        for (int i = 0; i < count; ++i) offered_.notify_one();
    }

    void withdraw(Job& job) {
        std::unique_lock lock(process_mutex());
        jobs_.erase(std::remove(jobs_.begin(), jobs_.end(), &job), jobs_.end());
        left_.wait(lock, [&] { return job.helpers_ == 0; });
    }

private:
    void serve() {
        std::unique_lock lock(process_mutex());
        for (;;) {
            offered_.wait(lock, [this] { return !jobs_.empty(); });
            Job& job = *jobs_.front();
            ++job.helpers_;
            if (--job.vacancies_ == 0) jobs_.erase(jobs_.begin());
            lock.unlock();
            job.help();
            lock.lock();
            --job.helpers_;
            left_.notify_all();
        }
    }

    std::condition_variable offered_;
    std::condition_variable left_;
    std::vector<Job*> jobs_;
    int threads_ = 0;
};

namespace {

std::mutex shared_mutex;

// Never destroyed, since its threads outlive `main`. A child of `fork` has none of them, and
// starts a pool of its own.
ThreadPool* pool = new ThreadPool;

[[maybe_unused]] const int fork_handlers =
    pthread_atfork([] { shared_mutex.lock(); }, [] { shared_mutex.unlock(); },
                   [] {
                       pool = new ThreadPool;
                       shared_mutex.unlock();
                   });

}  // namespace

std::mutex& process_mutex() { return shared_mutex; }

void Job::recruit(int count) { pool->offer(*this, count); }

void Job::dismiss() { pool->withdraw(*this); }

}  // namespace asc_model
