// An operator as CANN's projects define one: y = x + offset, or twice that for the tiling key 1.
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(ShiftTiling)
TILING_DATA_FIELD_DEF(uint8_t, unused);
TILING_DATA_FIELD_DEF_ARR(int64_t, 2, numbers);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Shift, ShiftTiling)

static ge::graphStatus Tile(gert::TilingContext* context) {
    int64_t numbers[] = {context->GetInputShape(0)->GetStorageShape().GetShapeSize(),
                         *context->GetAttrs()->GetInt(0)};
    if (numbers[1] < 0) return ge::GRAPH_FAILED;
    ShiftTiling tiling;
    tiling.set_numbers(numbers);
    gert::TilingData* const raw = context->GetRawTilingData();
    tiling.SaveToBuffer(raw->GetData(), raw->GetCapacity());
    raw->SetDataSize(tiling.GetDataSize());
    context->SetBlockDim(1);
    context->SetTilingKey(numbers[1] > 100);
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    context->GetWorkspaceSizes(1)[0] = platform.GetCoreNumAic();
    return ge::GRAPH_SUCCESS;
}

}  // namespace optiling

namespace ops {

class Shift : public OpDef {
public:
    explicit Shift(const char* name) : OpDef(name) {
        Input("x").DataType({ge::DT_INT32, ge::DT_INT8});
        Output("y").Follow("x");
        Attr("offset").Int();
        AICore().SetTiling(optiling::Tile).AddConfig("ascend910b");
    }
};
OP_ADD(Shift);

}  // namespace ops
