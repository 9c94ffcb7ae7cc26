// Runs the `asc` command, with no shell and no file on disk.
#include "process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <system_error>

namespace ascend_compile {
namespace {

[[noreturn]] void fail(const std::string& action, int code = errno) {
    throw std::system_error(code, std::generic_category(), action);
}

// Unlike a pipe it never fills, and writing to it raises no SIGPIPE in the caller's process.
class MemoryFile {
public:
    MemoryFile() {
        const int any = memfd_create("ascend_compile", MFD_CLOEXEC);
        if (any < 0) fail("cannot make a file in memory");
        // A caller that has closed a standard stream would be given its number.
        descriptor_ = fcntl(any, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        const int code = errno;
        close(any);
        if (descriptor_ < 0) fail("cannot make a file in memory", code);
    }
    MemoryFile(const MemoryFile&) = delete;
    MemoryFile& operator=(const MemoryFile&) = delete;
    ~MemoryFile() { close(descriptor_); }

    int descriptor() const { return descriptor_; }

    void write(std::string_view text) {
        for (size_t done = 0; done < text.size();) {
            const ssize_t count = pwrite(descriptor_, &text[done], text.size() - done, done);
            if (count < 0) fail("cannot pass the source on");
            done += count;
        }
    }

    std::string read() const {
        std::string text;
        char chunk[1 << 14];
        while (const ssize_t count = pread(descriptor_, chunk, sizeof chunk, text.size())) {
            if (count < 0) fail("cannot read what the compiler wrote");
            text.append(chunk, count);
        }
        return text;
    }

private:
    int descriptor_;
};

std::string interpreter() {
    if (const char* named = std::getenv("ASC_PYTHON"); named && *named) return named;
    // pip puts this library in PREFIX/lib/python3.N/site-packages/asc_runtime/native.
    if (Dl_info self; dladdr(reinterpret_cast<void*>(&run_asc), &self)) {
        const auto version =
            (std::filesystem::path(self.dli_fname) / "../../../../").lexically_normal();
        const auto python = version / "../../bin" / version.parent_path().filename();
        if (access(python.c_str(), X_OK) == 0) return python.lexically_normal();
    }
    return "python3";
}

}  // namespace

Outcome run_asc(const std::vector<std::string>& arguments, std::string_view input) {
    // With -P, a folder called `asc` where the caller runs is not taken for the SDK.
    std::vector<std::string> command = {interpreter(), "-P", "-X", "utf8", "-m", "asc"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    std::vector<char*> words;
    for (std::string& each : command) words.push_back(each.data());
    words.push_back(nullptr);
    const std::string cure = "Name a Python that has asc-sdk in ASC_PYTHON.";

    MemoryFile streams[3];
    streams[STDIN_FILENO].write(input);
    posix_spawn_file_actions_t actions;
    int code = posix_spawn_file_actions_init(&actions);
    if (code) fail("cannot start a process", code);
    for (int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (!code)
            code = posix_spawn_file_actions_adddup2(&actions, streams[stream].descriptor(), stream);
    }
    pid_t child = 0;
    if (!code) code = posix_spawnp(&child, words[0], &actions, nullptr, words.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (code) fail(cure + " Running " + command[0] + " has failed", code);

    // Where the caller ignores SIGCHLD there is no status, but a failure writes no output.
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    Outcome outcome{false, streams[STDOUT_FILENO].read(), streams[STDERR_FILENO].read()};
    outcome.has_succeeded = status == 0 && !outcome.output.empty();
    if (!outcome.has_succeeded && outcome.messages.empty()) {
        outcome.messages = command[0] + " has ended with no output and no message. " + cure;
    } else if (outcome.messages.find("No module named") != std::string::npos) {
        outcome.messages += cure;
    }
    return outcome;
}

}  // namespace ascend_compile
