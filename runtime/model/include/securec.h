// The bounded copies that CANN's host headers bring along.
#pragma once

#include <errno.h>
#include <string.h>

typedef int errno_t;

#define EOK 0
#define EINVAL_AND_RESET 150
#define ERANGE_AND_RESET 162

// If the source is null or too long, the destination is left as zeros.
static inline errno_t memmove_s(void* dest, size_t destMax, const void* src, size_t count) {
    if (destMax == 0) return ERANGE;
    if (!dest) return EINVAL;
    if (src && count <= destMax) return memmove(dest, src, count), EOK;
    memset(dest, 0, destMax);
    return src ? ERANGE_AND_RESET : EINVAL_AND_RESET;
}

static inline errno_t memcpy_s(void* dest, size_t destMax, const void* src, size_t count) {
    return memmove_s(dest, destMax, src, count);
}

static inline errno_t memset_s(void* dest, size_t destMax, int c, size_t count) {
    if (destMax == 0) return ERANGE;
    if (!dest) return EINVAL;
    memset(dest, c, count < destMax ? count : destMax);
    return count <= destMax ? EOK : ERANGE_AND_RESET;
}
