"""The ACL calls of host programs: contexts, queries, work on streams, and graphs."""

import pytest

CHECK = '#define CHECK(x) if (!(x)) return fprintf(stderr, "line %d", __LINE__), 1\n'


def test_each_thread_has_a_current_context(project):
    project.build(
        CHECK
        + """#include <pthread.h>
        int main() {
            aclrtContext first, made, found;
            CHECK(aclrtGetCurrentContext(&found) == ACL_ERROR_RT_CONTEXT_NULL);
            CHECK(!aclrtSetDevice(0) && !aclrtGetCurrentContext(&first));
            CHECK(!aclrtCreateContext(&made, 0) && !aclrtGetCurrentContext(&found));
            CHECK(found == made && made != first);
            pthread_t other;
            void* status;
            pthread_create(&other, nullptr, [](void* context) {
                return (void*)(long)aclrtGetCurrentContext((aclrtContext*)context);
            }, &found);
            CHECK(!pthread_join(other, &status) && (long)status == ACL_ERROR_RT_CONTEXT_NULL);
            CHECK(!aclrtDestroyContext(made) && aclrtGetCurrentContext(&found));
            CHECK(aclrtDestroyContext(first) && !aclrtSetCurrentContext(first));
            CHECK(!aclrtGetCurrentContext(&found) && found == first);
            void* address = nullptr;
            CHECK(!aclrtGetHardwareSyncAddr(&address) && address);
        }""",
        "-pthread",
    )
    assert project.numbers() == []


@pytest.mark.parametrize(
    ("flags", "printed"),
    [([], "Ascend910B1 24 48 48 2201"), (["--npu-soc=Ascend910B4"], "Ascend910B4 20 40 40 2201")],
)
def test_a_program_finds_the_chip_that_it_was_built_for(project, flags, printed):
    project.build(
        """#include "tiling/platform/platform_ascendc.h"
        int main() {
            int64_t cubes, vectors;
            aclrtGetDeviceInfo(0, ACL_DEV_ATTR_CUBE_CORE_NUM, &cubes);
            aclrtGetDeviceInfo(0, ACL_DEV_ATTR_VECTOR_CORE_NUM, &vectors);
            auto* platform = platform_ascendc::PlatformAscendCManager::GetInstance();
            printf("%s %d %d %d %d", aclrtGetSocName(), (int)cubes, (int)vectors,
                   (int)platform->GetCoreNumAiv(), __NPU_ARCH__);
        }""",
        *flags,
    )
    assert project.run().stdout == printed


def test_a_graph_keeps_the_work_of_two_streams_and_repeats_it(project):
    project.build(
        CHECK
        + """__global__ __vector__ void step(__gm__ int* x, int by) { x[0] = x[0] * 10 + by; }
        int main() {
            DeviceArray<int, 2> x;
            aclrtStream first, second;
            aclrtEvent fork;
            aclmdlRI graph;
            aclrtCreateStream(&first), aclrtCreateStream(&second), aclrtCreateEvent(&fork);
            CHECK(aclmdlRICaptureEnd(first, &graph) == ACL_ERROR_RT_STREAM_NOT_CAPTURED);
            CHECK(!aclmdlRICaptureBegin(first, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
            step<<<1, 0, first>>>(x.data, 1);
            CHECK(!aclrtRecordEvent(fork, first) && !aclrtStreamWaitEvent(second, fork));
            aclrtMemcpyAsync(x.data + 1, 4, x.data, 4, ACL_MEMCPY_DEVICE_TO_DEVICE, second);
            step<<<1, 0, second>>>(x.data, 2);
            CHECK(aclrtSynchronizeStream(first) == ACL_ERROR_RT_STREAM_CAPTURED);
            CHECK(aclrtGetLastError(ACL_RT_THREAD_LEVEL) == ACL_ERROR_RT_STREAM_CAPTURED);
            CHECK(!aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL));
            CHECK(!aclmdlRICaptureEnd(first, &graph) && !x.print());
            CHECK(!aclmdlRIExecuteAsync(graph, first) && !aclmdlRIExecuteAsync(graph, first));
            CHECK(!aclmdlRIDestroy(graph) && aclmdlRIExecuteAsync(graph, first));
            return x.print();
        }"""
    )
    assert project.numbers() == [0, 0, 1212, 121]
