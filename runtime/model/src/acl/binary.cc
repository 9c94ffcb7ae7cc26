// Loads kernel binaries, which on the model are shared libraries of the host.
#include <dlfcn.h>
#include <elf.h>
#include <sys/mman.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <cstring>
#include <set>

#include "acl/status.h"
#include "machine/process.h"
#include "machine/text.h"

using namespace asc_model;
using namespace asc_model::acl;

namespace {

// The loader would follow a stale handle into freed memory.
auto& binaries = *new std::set<aclrtBinHandle>;
constexpr const char* kNotLoaded =
    "the handle is that of no loaded binary. Load it with aclrtBinaryLoadFromData, and unload it "
    "once.";

bool is_loaded(aclrtBinHandle handle) {
    const std::lock_guard lock(process_mutex());
    return binaries.count(handle);
}

// The loader maps a truncated file without complaint, and faults later. Sections are listed last.
bool is_whole_elf(const void* data, size_t length) {
    Elf64_Ehdr header;
    if (length < sizeof header) return false;
    std::memcpy(&header, data, sizeof header);
    return std::memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_shoff <= length &&
           size_t{header.e_shnum} * header.e_shentsize <= length - header.e_shoff;
}

// The loader takes two libraries with one path for the same library, and descriptors are reused.
// So each load spells its path in a way of its own.
std::string unique_path(int descriptor) {
    static std::atomic<uint64_t> loads{0};
    std::string path = "/proc/self/fd/";
    for (uint64_t rest = ++loads; rest != 0; rest >>= 1) path += rest & 1 ? "./" : "/";
    return concat(path, descriptor);
}

bool write_all(int descriptor, const char* data, size_t length) {
    while (length > 0) {
        const ssize_t written = write(descriptor, data, length);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) return false;
        data += written;
        length -= written;
    }
    return true;
}

}  // namespace

aclError aclrtBinaryLoadFromData(const void* data, size_t length, const aclrtBinaryLoadOptions*,
                                 aclrtBinHandle* binHandle) {
    return guarded(__func__, [&]() -> aclError {
        require(data && binHandle, "data or binHandle is null.");
        const auto unloadable = [](const char* cause) {
            return refuse(ACL_ERROR_INVALID_FILE,
                          concat("cannot load the kernel's binary: ", cause,
                                 ". Build it again, for the CPU model of this SDK."));
        };
        if (!is_whole_elf(data, length)) return unloadable("it is not a whole ELF file");
        const int descriptor = memfd_create("asc-kernel", MFD_CLOEXEC);
        if (descriptor < 0) return unloadable(std::strerror(errno));
        const bool written = write_all(descriptor, static_cast<const char*>(data), length);
        *binHandle =
            written ? dlopen(unique_path(descriptor).c_str(), RTLD_NOW | RTLD_LOCAL) : nullptr;
        const aclError status =
            *binHandle ? ACL_SUCCESS : unloadable(written ? dlerror() : std::strerror(errno));
        close(descriptor);
        const std::lock_guard lock(process_mutex());
        if (*binHandle) binaries.insert(*binHandle);
        return status;
    });
}

aclError aclrtBinaryGetFunction(aclrtBinHandle binHandle, const char* kernelName,
                                aclrtFuncHandle* funcHandle) {
    return guarded(__func__, [&]() -> aclError {
        require(binHandle && kernelName && funcHandle, "an argument is null.");
        require(is_loaded(binHandle), kNotLoaded);
        *funcHandle = dlsym(binHandle, concat("asc_model_kernel_", kernelName).c_str());
        if (*funcHandle) return ACL_SUCCESS;
        return refuse(ACL_ERROR_INVALID_PARAM,
                      concat("the binary has no kernel called '", kernelName,
                             "'. Name it among the kernels when you build."));
    });
}

aclError aclrtBinaryUnLoad(aclrtBinHandle binHandle) {
    return guarded(__func__, [&] {
        std::unique_lock lock(process_mutex());
        require(binaries.erase(binHandle) == 1, kNotLoaded);
        lock.unlock();  // The binary's destructors may call the model.
        dlclose(binHandle);
        return ACL_SUCCESS;
    });
}
