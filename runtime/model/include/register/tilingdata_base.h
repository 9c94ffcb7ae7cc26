// The macros that define tiling data on the host. `asc opgen` gives the kernel the same struct.
#pragma once

#include <string.h>

#include <iostream>  // Programs count on getting it from here, as they do `securec.h`.
#include <stdexcept>

#include "asc_model/definition_record.h"
#include "securec.h"

namespace asc_model {

// Notes a piece of the kernel's declaration. A class's members are noted in their order.
inline bool note_tiling(const char* type, const char* key, const char* text) {
    Record& record = recorded("tiling").emplace_back();
    record.set("type", type);
    record.set(key, text);
    return true;
}

template <typename Self>
struct TilingDef {
    size_t GetDataSize() const { return (sizeof(Self) + 7) / 8 * 8; }
    void SaveToBuffer(void* buffer, size_t capacity) const {
        if (capacity < sizeof(Self)) {
            throw std::length_error("the tiling data exceeds its buffer of " +
                                    std::to_string(capacity) +
                                    " bytes. Give `SaveToBuffer` one of `GetDataSize()` bytes.");
        }
        memset(buffer, 0, capacity < GetDataSize() ? capacity : GetDataSize());
        memcpy(buffer, static_cast<const Self*>(this), sizeof(Self));
    }
};

}  // namespace asc_model

#define BEGIN_TILING_DATA_DEF(type)              \
    struct type : ::asc_model::TilingDef<type> { \
        static constexpr const char* kName = #type;
#define ASC_MODEL_NOTE_FIELD(name, text) \
    static inline const bool name##_noted = ::asc_model::note_tiling(kName, "field", text)
#define TILING_DATA_FIELD_DEF(type, name)            \
    type name##_{};                                  \
    void set_##name(type value) { name##_ = value; } \
    type get_##name() const { return name##_; }      \
    ASC_MODEL_NOTE_FIELD(name, #type " " #name);
#define TILING_DATA_FIELD_DEF_ARR(type, count, name)                                  \
    type name##_[count]{};                                                            \
    void set_##name(const type* values) { memmove(name##_, values, sizeof name##_); } \
    type* get_##name() { return name##_; }                                            \
    ASC_MODEL_NOTE_FIELD(name, (#type " " #name "[" + std::to_string(count) + "]").c_str());
#define TILING_DATA_FIELD_DEF_STRUCT(type, name) \
    alignas(8) type name{};                      \
    ASC_MODEL_NOTE_FIELD(name, "alignas(8) " #type " " #name);
#define END_TILING_DATA_DEF \
    }                       \
    ;
#define REGISTER_TILING_DATA_CLASS(op, type) \
    inline const bool asc_model_tiling_of_##op = ::asc_model::note_tiling(#type, "op", #op);
