// Ascend C, for the CPU model. Each API is a thin wrapper of a function of libasc_model.so.
#ifndef ASC_MODEL_KERNEL_OPERATOR_H
#define ASC_MODEL_KERNEL_OPERATOR_H

#include <stddef.h>
#include <stdint.h>

#include "asc_model/aliases.h"
#include "asc_model/api.h"
#include "asc_model/assertions.h"
#include "asc_model/broadcast.h"
#include "asc_model/built_ins.h"
#include "asc_model/flash_tiling.h"
#include "asc_model/hooks.h"
#include "asc_model/kernel.h"
#include "asc_model/pointers.h"
#include "asc_model/qualifiers.h"
#include "asc_model/rounding_and_traits.h"
#include "asc_model/tensor_operators.h"
#include "asc_model/tiling.h"
#include "asc_model/trans_data.h"
#include "asc_model/vector_functions.h"

// As in CANN, the utilities and the 950's register layer are here. Emitted text includes the layers
// that it uses.
#if !defined(ASC_MODEL_INCLUDES_ITS_LAYERS)
#include "asc_model/utils/api.h"
#if __NPU_ARCH__ == 3510
#include "asc_model/reg/api.h"
#include "asc_model/simt/built_ins.h"
#endif
#endif

#endif
