// Ascend C, for the CPU model. Each API is a thin wrapper of a function of libasc_model.so.
#ifndef ASC_MODEL_KERNEL_OPERATOR_H
#define ASC_MODEL_KERNEL_OPERATOR_H

#include <stddef.h>
#include <stdint.h>

// The host has one kind of function and one address space.
#define __global__
#define __aicore__
#define __gm__
#define __ubuf__

#define GM_ADDR __gm__ uint8_t*

#include "asc_model/aliases.h"
#include "asc_model/api.h"
#include "asc_model/assertions.h"
#include "asc_model/flash_tiling.h"
#include "asc_model/hooks.h"
#include "asc_model/kernel.h"
#include "asc_model/tensor_operators.h"
#include "asc_model/tiling.h"
#include "asc_model/trans_data.h"

#endif
