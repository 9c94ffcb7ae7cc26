// Maps pages with a guard page on each side.
#include "machine/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstdint>
#include <new>

namespace asc_model {
namespace {

size_t page_size() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

Mapping::Mapping(size_t bytes) {
    const size_t page = page_size();
    if (bytes > SIZE_MAX / 2) throw std::bad_alloc();
    size_ = (bytes + page - 1) / page * page;
    void* start = mmap(nullptr, size_ + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<std::byte*>(start) + page;
    if (mprotect(data_, size_, PROT_READ | PROT_WRITE) != 0) {
        munmap(start, size_ + 2 * page);
        throw std::bad_alloc();
    }
}

Mapping::~Mapping() { munmap(data_ - page_size(), size_ + 2 * page_size()); }

}  // namespace asc_model
