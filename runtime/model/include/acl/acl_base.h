// ACL's names for the dtype and the format of a tensor.
#pragma once

#include "asc_model/tensor_kinds.h"

#define ASC_MODEL_ITEM(name, number, bits) ACL_##name = number,
typedef enum aclDataType { ASC_MODEL_DTYPES(ASC_MODEL_ITEM) ACL_DT_UNDEFINED = -1 } aclDataType;
#undef ASC_MODEL_ITEM

#define ASC_MODEL_ITEM(name, number) ACL_FORMAT_##name = number,
typedef enum aclFormat { ASC_MODEL_FORMATS(ASC_MODEL_ITEM) ACL_FORMAT_UNDEFINED = -1 } aclFormat;
#undef ASC_MODEL_ITEM
