/* A customer's program, written against the first release. */
#include <stdio.h>

#include "aclnn_scale.h"

enum { kLength = 3000 };

static int failed(int status) {
    if (status) fprintf(stderr, "%d: %s\n", status, aclGetRecentErrMsg());
    return status;
}

int main(void) {
    static float values[kLength];
    const int64_t shape[] = {kLength};
    void *x_data, *y_data, *workspace = NULL;
    for (int i = 0; i < kLength; ++i) values[i] = i;
    aclInit(NULL);
    aclrtSetDevice(0);
    aclrtMalloc(&x_data, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc(&y_data, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(x_data, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE);
    aclTensor* x = aclCreateTensor(shape, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, shape, 1, x_data);
    aclTensor* y = aclCreateTensor(shape, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, shape, 1, y_data);

    uint64_t bytes;
    aclOpExecutor* executor;
    if (failed(aclnnScaleGetWorkspaceSize(x, y, &bytes, &executor))) return 1;
    if (bytes) aclrtMalloc(&workspace, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    if (failed(aclnnScale(workspace, bytes, executor, NULL))) return 1;
    if (failed(aclrtSynchronizeDevice())) return 1;

    aclrtMemcpy(values, sizeof values, y_data, sizeof values, ACL_MEMCPY_DEVICE_TO_HOST);
    aclDestroyTensor(x);
    aclDestroyTensor(y);
    if (workspace) aclrtFree(workspace);
    aclrtFree(x_data);
    aclrtFree(y_data);
    for (int i = 0; i < kLength; ++i)
        if (values[i] != 2 * i) return 1;
    printf("y[%d] = %g\n", kLength - 1, values[kLength - 1]);
    return 0;
}
