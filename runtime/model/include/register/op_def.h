// The classes with which C++ defines an operator. What only a graph would use is not recorded.
#pragma once

#include <iostream>
#include <memory>

#include "asc_model/definition_record.h"
#include "asc_model/operators.h"

namespace ge {
class AscendString;
class Operator;
}  // namespace ge

namespace ops {

enum Option { IGNORE, OPTIONAL, REQUIRED, DYNAMIC, VIRTUAL };
enum class FormatCheckOption : uint32_t { DEFAULT, STRICT };
enum class DependScope : uint32_t { ALL, TILING };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE };
enum class HcclServerType : uint32_t { AICPU, AICORE, CCU };
enum class CommentSection : uint32_t {
    CATEGORY,
    BRIEF,
    CONSTRAINTS,
    RESTRICTIONS,
    SEE,
    THIRDPARTYFWKCOMPAT
};

namespace detail {

using asc_model::ChainedRecord;
using asc_model::Site;
using Check = ge::graphStatus (*)(const ge::Operator&, ge::AscendString&);
using Generalize = ge::graphStatus (*)(const ge::Operator&, const ge::AscendString&,
                                       ge::AscendString&);

inline const char* name_of(Option option) {
    constexpr const char* kNames[] = {"ignore", "optional", "required", "dynamic", "virtual"};
    return kNames[option];
}

// As in CANN, a name that is known gives its member again. A deque's items stay where they are.
template <typename Member>
Member& find_or_add(std::deque<Member>& members, const char* name, Site site) {
    for (Member& each : members) {
        if (each.has("name", name)) return each;
    }
    Member& member = members.emplace_back();
    member.set("name", name);
    member.place(site);
    return member;
}

}  // namespace detail

class OpParamDef : public detail::ChainedRecord<OpParamDef> {
public:
    using Types = std::vector<ge::DataType>;
    using Formats = std::vector<ge::Format>;

    OpParamDef& ParamType(Option option) { return with("param_type", detail::name_of(option)); }
    OpParamDef& DataType(Types types) { return erase("type_list"), with("type", types); }
    OpParamDef& DataTypeList(Types types) { return erase("type"), with("type_list", types); }
    OpParamDef& Format(Formats formats) { return erase("format_list"), with("format", formats); }
    OpParamDef& FormatList(Formats formats) {
        return erase("format"), with("format_list", formats);
    }
    OpParamDef& Version(uint32_t version) { return with("version", version); }
    OpParamDef& ValueDepend(Option option, DependScope = DependScope::ALL) {
        return with("value_depend", detail::name_of(option));
    }
    OpParamDef& Scalar() { return with("scalar", true); }
    OpParamDef& ScalarList() { return with("scalar_list", true); }
    OpParamDef& To(ge::DataType type) { return with("to_type", type); }
    OpParamDef& To(const char* input) { return with("to_input", input); }
    OpParamDef& AutoContiguous() { return with("auto_contiguous", true); }
    OpParamDef& IgnoreContiguous() { return with("ignore_contiguous", true); }
    OpParamDef& OutputShapeDependOnCompute() {
        return with("output_shape_depend_on_compute", true);
    }
    OpParamDef& InitValue(uint64_t value) { return with("init_value", value); }
    OpParamDef& Follow(const char* input, FollowType type = FollowType::ALL) {
        constexpr const char* kKeys[] = {"follow", "follow_dtype", "follow_format", "follow_shape"};
        return with(kKeys[static_cast<size_t>(type)], input);
    }
    OpParamDef& UnknownShapeFormat(Formats) { return *this; }
    OpParamDef& DataTypeForBinQuery(Types) { return *this; }
    OpParamDef& FormatForBinQuery(Formats) { return *this; }
    OpParamDef& Comment(const char*) { return *this; }
};

class OpAttrDef : public detail::ChainedRecord<OpAttrDef> {
public:
    OpAttrDef& AttrType(Option option) { return with("param_type", detail::name_of(option)); }
    OpAttrDef& Version(uint32_t version) { return with("version", version); }
    OpAttrDef& Bool(bool value = false) { return typed("bool", value); }
    OpAttrDef& Float(float value = 0) { return typed("float", value); }
    OpAttrDef& Int(int64_t value = 0) { return typed("int", value); }
    OpAttrDef& String(const char* value = "") { return typed("string", value); }
    OpAttrDef& ListBool(std::vector<bool> value = {}) { return typed("list_bool", value); }
    OpAttrDef& ListFloat(std::vector<float> value = {}) { return typed("list_float", value); }
    OpAttrDef& ListInt(std::vector<int64_t> value = {}) { return typed("list_int", value); }
    OpAttrDef& ListListInt(std::vector<std::vector<int64_t>> = {}) {
        return with("type", "list_list_int");
    }
    OpAttrDef& Comment(const char*) { return *this; }

private:
    template <typename T>
    OpAttrDef& typed(const char* type, const T& value) {
        return set("type", type), with("default_value", value);
    }
};

// The inputs and outputs of an operator, or those that differ on one chip.
class OpPorts {
public:
    OpParamDef& Input(const char* name, detail::Site site = detail::Site::here()) {
        return detail::find_or_add(inputs_, name, site);
    }
    OpParamDef& Output(const char* name, detail::Site site = detail::Site::here()) {
        return detail::find_or_add(outputs_, name, site);
    }

    asc_model::Record record(detail::Site site) const {
        asc_model::Record result;
        result.place(site);
        result.set("input_desc", inputs_);
        result.set("output_desc", outputs_);
        return result;
    }

private:
    std::deque<OpParamDef> inputs_, outputs_;
};

class OpAICoreConfig : public OpPorts {
public:
    OpAICoreConfig(const char* = nullptr) {}

    OpAICoreConfig& DynamicCompileStaticFlag(bool) { return *this; }
    OpAICoreConfig& DynamicFormatFlag(bool) { return *this; }
    OpAICoreConfig& DynamicRankSupportFlag(bool) { return *this; }
    OpAICoreConfig& DynamicShapeSupportFlag(bool) { return *this; }
    OpAICoreConfig& NeedCheckSupportFlag(bool) { return *this; }
    OpAICoreConfig& PrecisionReduceFlag(bool) { return *this; }
    OpAICoreConfig& ExtendCfgInfo(const char*, const char*) { return *this; }
};

class OpAICoreDef {
public:
    OpAICoreDef& SetTiling(ge::graphStatus (*function)(gert::TilingContext*)) {
        return tiling = function, *this;
    }
    OpAICoreDef& AddConfig(const char* soc, const OpAICoreConfig& config = {},
                           detail::Site site = detail::Site::here()) {
        chips.emplace_back(config.record(site)).set("name", soc);
        return *this;
    }
    OpAICoreDef& LaunchWithZeroEleOutputTensors(bool launches) {
        return launches_when_empty = launches, *this;
    }
    OpAICoreDef& SetCheckSupport(detail::Check) { return *this; }
    OpAICoreDef& SetOpSelectFormat(detail::Check) { return *this; }
    OpAICoreDef& SetOpSupportInfo(detail::Check) { return *this; }
    OpAICoreDef& SetOpSpecInfo(detail::Check) { return *this; }
    OpAICoreDef& SetParamGeneralize(detail::Generalize) { return *this; }

    ge::graphStatus (*tiling)(gert::TilingContext*) = nullptr;
    std::vector<asc_model::Record> chips;
    bool launches_when_empty = false;
};

class OpMC2Def {
public:
    OpMC2Def& HcclGroup(const char* attribute) { return groups.push_back(attribute), *this; }
    OpMC2Def& HcclGroup(std::vector<const char*> attributes) {
        for (const char* each : attributes) HcclGroup(each);
        return *this;
    }
    void HcclServerType(enum HcclServerType type, const char* soc = nullptr) {
        constexpr const char* kNames[] = {"aicpu", "aicore", "ccu"};
        servers.set(soc ? soc : "*", kNames[static_cast<size_t>(type)]);
    }

    std::vector<std::string> groups;
    asc_model::Record servers;
};

class OpDef : public OpPorts {
public:
    explicit OpDef(const char* type, detail::Site site = detail::Site::here())
        : type_(type), site_(site) {}

    OpAttrDef& Attr(const char* name, detail::Site site = detail::Site::here()) {
        return detail::find_or_add(attributes_, name, site);
    }
    OpAICoreDef& AICore() { return core_; }
    OpMC2Def& MC2() { return mc2_; }
    OpDef& SetInferShape(ge::graphStatus (*function)(gert::InferShapeContext*)) {
        return functions_.infer_shape = function, *this;
    }
    OpDef& SetInferDataType(ge::graphStatus (*function)(gert::InferDataTypeContext*)) {
        return functions_.infer_dtype = function, *this;
    }
    OpDef& FormatMatchMode(FormatCheckOption option) {
        return is_strict_ = option == FormatCheckOption::STRICT, *this;
    }
    OpDef& SetInferShapeRange(ge::graphStatus (*)(gert::InferShapeRangeContext*)) { return *this; }
    OpDef& Comment(CommentSection, const char*) { return *this; }
    OpDef& EnableFallBack() { return *this; }

    // Records the definition, and gives its host functions.
    asc_model::HostFunctions add() const {
        asc_model::Record& result = asc_model::recorded("operators").emplace_back(record(site_));
        result.set("op", type_);
        result.set("attr", attributes_);
        result.set("chips", core_.chips);
        result.set("format_match_mode", is_strict_ ? "strict" : "default");
        result.set("launch_with_zero_ele_output_tensors", core_.launches_when_empty);
        result.set("hccl_group", mc2_.groups);
        result.set("hccl_server_type", mc2_.servers);
        return {core_.tiling, functions_.infer_shape, functions_.infer_dtype};
    }

private:
    std::string type_;
    detail::Site site_;
    std::deque<OpAttrDef> attributes_;
    OpAICoreDef core_;
    OpMC2Def mc2_;
    asc_model::HostFunctions functions_;
    bool is_strict_ = false;
};

}  // namespace ops
