// Gives an operator host functions, apart from its definition.
#pragma once

#include "asc_model/operators.h"

namespace gert {

class OpImplRegisterV2 {
public:
    explicit OpImplRegisterV2(const char* name) : name_(name) {}

    OpImplRegisterV2& Tiling(ge::graphStatus (*function)(TilingContext*)) {
        return functions_.tiling = function, *this;
    }
    OpImplRegisterV2& InferShape(ge::graphStatus (*function)(InferShapeContext*)) {
        return functions_.infer_shape = function, *this;
    }
    OpImplRegisterV2& InferDataType(ge::graphStatus (*function)(InferDataTypeContext*)) {
        return functions_.infer_dtype = function, *this;
    }

    struct Registration : asc_model::OperatorRegistration {
        Registration(const OpImplRegisterV2& made)
            : OperatorRegistration(made.name_, made.functions_) {}
    };

private:
    const char* name_;
    asc_model::HostFunctions functions_;
};

}  // namespace gert

#define ASC_MODEL_IMPL_OP(kind, type)                                            \
    static const ::gert::OpImplRegisterV2::Registration asc_model_##kind##type = \
        ::gert::OpImplRegisterV2(#type)
#define IMPL_OP(type) ASC_MODEL_IMPL_OP(all_of_, type)
#define IMPL_OP_OPTILING(type) ASC_MODEL_IMPL_OP(tiling_of_, type)
#define IMPL_OP_INFERSHAPE(type) ASC_MODEL_IMPL_OP(inference_of_, type)
