// Makes an operator's definition known to `asc opgen`, and its host functions to the model.
#pragma once

#include "register/op_def.h"
#include "register/op_impl_registry.h"

#define OP_ADD(type, ...)                                                           \
    static const ::asc_model::OperatorRegistration asc_model_operator_##type(#type, \
                                                                             type(#type).add())
