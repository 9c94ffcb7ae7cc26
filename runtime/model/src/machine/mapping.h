// Pages of the host's memory, between two that cannot be touched.
#pragma once

#include <cstddef>

namespace asc_model {

// The pages are zero, and cost nothing until they are used.
class Mapping {
public:
    explicit Mapping(size_t bytes);  // Throws std::bad_alloc.
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    std::byte* data() const { return data_; }
    size_t size() const { return size_; }  // Whole pages.

private:
    std::byte* data_;
    size_t size_;
};

}  // namespace asc_model
