// The calls that the CPU model adds to ACL. Without them, a launch is checked as ASC_CHECK says,
// sees the memory of `aclrtMalloc`, and writes its output and findings to stdout and stderr.
#pragma once

#include <stdbool.h>

#include "acl/acl.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct aclmodelLaunchOptions {
    const char* socName;  // Null for the default chip.
    const char* source;   // The text that the kernel was built from, or null to read its file.
    bool check;
    bool autoSync;
    // The kernel was emitted from Python. Reports then use Python's names, and since it follows no
    // raw pointer, host arrays get addresses that tell them apart however far a pointer strays.
    bool python;
    // Called now and then on the launching thread, if not null. True ends the launch.
    bool (*interrupted)(void);
} aclmodelLaunchOptions;

typedef struct aclmodelPlace {
    const char* file;  // Null if there is no such place, and empty for the kernel's own source.
    int line;
} aclmodelPlace;

typedef struct aclmodelFinding {
    const char* kind;
    bool fatal;
    const char* core;
    const char* message;
    const char* cure;
    aclmodelPlace place;
    aclmodelPlace caller;  // Who called the prelude function that `place` may lie in.
    aclmodelPlace related;
    const char* relatedRole;
} aclmodelFinding;

typedef struct aclmodelReport {
    const aclmodelFinding* findings;  // Only the last can be fatal.
    size_t numFindings;
    const char* output;  // What the kernel printed, in the order of its blocks.
    size_t outputSize;
    bool interrupted;
} aclmodelReport;

// Sets up this thread's next launch, which keeps its output and findings for `aclmodelGetReport`.
// The strings must outlive that launch.
aclError aclmodelPrepareLaunch(const aclmodelLaunchOptions* options);

// Lends a host array to the prepared launch, with no copy. `devPtr` takes the address to pass.
// With no name, reports speak of it as of a device allocation.
aclError aclmodelRegisterHostArray(const char* name, void* hostPtr, size_t size, bool writable,
                                   void** devPtr);

// The size of the allocation of `aclrtMalloc` that an address lies in, or 0. `start` takes its own.
size_t aclmodelFindAllocation(const void* address, void** start);

// The instruction set that the model computes with, such as "avx2". Null if ASC_SIMD is wrong.
const char* aclmodelGetSimdLevel(void);

// The report of this thread's last launch. It lasts until the next.
aclError aclmodelGetReport(aclmodelReport* report);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
