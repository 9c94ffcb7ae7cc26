// The device compiler's qualifiers. The host has one kind of function and one address space.
#pragma once

#define __global__
#define __aicore__
#define __host__
#define __schedmode__(mode)
#define __callee__
#define __simd_vf__
#define __simd_callee__
#define __simt_vf__
#define __simt_callee__
#define __launch_bounds__(...)

#define __gm__
#define __ubuf__
#define __local_mem__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __ssbuf__
#define __kfc_workspace__

#define GM_ADDR __gm__ uint8_t*
