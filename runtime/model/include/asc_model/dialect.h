// What asc-cc puts before each Ascend C source. It is precompiled, so it has all of the API.
#pragma once

#include "asc_model/api.h"
#include "asc_model/built_ins.h"
#include "asc_model/chevrons.h"
#include "asc_model/extremes.h"
#include "asc_model/pointers.h"
#include "asc_model/qualifiers.h"
#include "asc_model/vector_functions.h"

#if __NPU_ARCH__ == 3510
#include "asc_model/reg/api.h"
#include "asc_model/simt/built_ins.h"
#endif

// These pass through the preprocessor as they are, and asc-cc reads them in its output.
#undef __global__
#define __global__ __global__
#undef __aicore__
#define __aicore__ __aicore__
#undef __host__
#define __host__ __host__
#undef __kfc_workspace__
#define __kfc_workspace__ __kfc_workspace__
#undef __cube__
#define __cube__ __cube__
#undef __vector__
#define __vector__ __vector__
#undef __ubuf__
#define __ubuf__ __ubuf__
#undef __local_mem__
#define __local_mem__ __local_mem__
#undef __cbuf__
#define __cbuf__ __cbuf__
#undef __ca__
#define __ca__ __ca__
#undef __cb__
#define __cb__ __cb__
#undef __cc__
#define __cc__ __cc__
#undef __fbuf__
#define __fbuf__ __fbuf__
#undef __simd_vf__
#define __simd_vf__ __simd_vf__
#undef __simd_callee__
#define __simd_callee__ __simd_callee__
#undef __simt_vf__
#define __simt_vf__ __simt_vf__
#undef __simt_callee__
#define __simt_callee__ __simt_callee__
#undef __launch_bounds__
#undef __mix__
#undef KERNEL_TASK_TYPE_DEFAULT

// One binary serves both kinds of core. An `#ifdef` of these would drop code in silence.
#pragma GCC poison __DAV_C220_CUBE__ __DAV_C220_VEC__ __DAV_CUBE__ __DAV_VEC__
