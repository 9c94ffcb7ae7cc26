// Makes, describes and destroys the arguments of aclnn functions.
#include "aclnn/arguments.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "aclnn/status.h"
#include "asc_model/float16.h"
#include "exe_graph/runtime/shape.h"

using namespace asc_model;
using namespace asc_model::aclnn;

namespace {

// Calls `use` with a value of the C++ type of `dtype`.
template <typename Use>
void with_type(ge::DataType dtype, Use use) {
    if (dtype == ge::DT_BOOL) return use(bool());
    if (dtype == ge::DT_INT8) return use(int8_t());
    if (dtype == ge::DT_INT16) return use(int16_t());
    if (dtype == ge::DT_INT32) return use(int32_t());
    if (dtype == ge::DT_INT64) return use(int64_t());
    if (dtype == ge::DT_UINT8) return use(uint8_t());
    if (dtype == ge::DT_UINT16) return use(uint16_t());
    if (dtype == ge::DT_UINT32) return use(uint32_t());
    if (dtype == ge::DT_UINT64) return use(uint64_t());
    if (dtype == ge::DT_FLOAT) return use(float());
    if (dtype == ge::DT_DOUBLE) return use(double());
    refuse("a scalar cannot be converted from or to ", kind_of(dtype).name, ".");
}

// A long double holds every one of these exactly.
long double read(ge::DataType dtype, const char* from) {
    uint16_t bits;
    if (dtype == ge::DT_FLOAT16 || dtype == ge::DT_BF16) {
        std::memcpy(&bits, from, sizeof bits);
        return dtype == ge::DT_BF16 ? bfloat16_value(bits) : half_value(bits);
    }
    long double result = 0;
    with_type(dtype, [&](auto value) {
        std::memcpy(&value, from, sizeof value);
        result = value;
    });
    return result;
}

void write(ge::DataType dtype, long double number, char* to) {
    if (dtype == ge::DT_FLOAT16 || dtype == ge::DT_BF16) {
        const uint16_t bits = (dtype == ge::DT_BF16 ? bfloat16_bits : half_bits)(number);
        std::memcpy(to, &bits, sizeof bits);
        return;
    }
    with_type(dtype, [&](auto value) {
        using Limits = std::numeric_limits<decltype(value)>;
        const bool fits = number > Limits::lowest() - 1.0L && number < Limits::max() + 1.0L;
        if (Limits::is_integer && dtype != ge::DT_BOOL && !fits)
            refuse("the scalar ", static_cast<double>(number), " does not fit ",
                   kind_of(dtype).name, ".");
        value = static_cast<decltype(value)>(number);
        std::memcpy(to, &value, sizeof value);
    });
}

template <typename Handle, typename Make>
Handle* create(const char* function, Make make) {
    Handle* made = nullptr;
    guarded(function, [&] { made = new Handle{make()}; });
    return made;
}

Values values_of(const void* data, uint64_t count, ge::DataType dtype) {
    const int size = ge::GetSizeByDataType(dtype);
    if (size < 0) refuse("the host has no values of the dtype ", kind_of(dtype).name, ".");
    const char* const start = count ? &given(static_cast<const char*>(data), "value") : nullptr;
    return {dtype, count, {start, start + count * size}};
}

Dims dims_of(const int64_t* dims, uint64_t rank, const char* name) {
    if (rank > gert::Shape::kMaxDimNum) refuse(name, " has ", rank, " items. Give 25 at most.");
    return rank ? Dims(&given(dims, name), dims + rank) : Dims();
}

template <typename List, typename Item>
List* create_list(const char* function, const Item* const* items, uint64_t count) {
    return create<List>(function, [&] {
        return count ? std::vector(&given(items, "value"), items + count)
                     : std::vector<const Item*>();
    });
}

template <typename Handle>
aclnnStatus destroy(const Handle* handle) {
    delete handle;
    return ACLNN_SUCCESS;
}

template <typename List>
aclnnStatus destroy_list(const List* list) {
    for (size_t i = 0; list && i < list->items.size(); ++i) delete list->items[i];
    return destroy(list);
}

template <typename Handle, typename Result, typename Get>
aclnnStatus ask(const char* function, const Handle* handle, Result* result, Get get) {
    return guarded(function, [&] {
        given(result, "the result") = Result(get(given(handle, "the first argument")));
    });
}

aclnnStatus ask_dims(const char* function, const aclTensor* tensor, Dims aclTensor::* member,
                     int64_t** dims, uint64_t* count) {
    return ask(function, tensor, dims, [&](const aclTensor& self) {
        const Dims& found = self.*member;
        given(dims, "the result");  // Before anything is allocated.
        int64_t* const copy = new int64_t[given(count, "the count") = found.size()];
        std::copy(found.begin(), found.end(), copy);
        return copy;
    });
}

constexpr auto kCount = [](const Values& values) { return values.count; };
constexpr auto kLength = [](const auto& list) { return list.items.size(); };

}  // namespace

Values Values::as(ge::DataType wanted) const {
    if (wanted == dtype) return *this;
    const size_t from = ge::GetSizeByDataType(dtype), to = kind_of(wanted).bits / 8;
    Values result{wanted, count, std::vector<char>(count * to)};
    for (size_t i = 0; i < count; ++i)
        write(wanted, read(dtype, &bytes[i * from]), result.bytes.data() + i * to);
    return result;
}

Dims aclnn::contiguous_strides(const Dims& shape) {
    Dims strides(shape.size());
    int64_t size = 1;
    for (size_t i = shape.size(); i-- > 0;) {
        strides[i] = size;
        if (shape[i] < 0 || __builtin_mul_overflow(size, shape[i], &size) || size > INT64_MAX / 128)
            refuse("no tensor has the shape ", text_of(shape), ".");
    }
    return strides;
}

std::string aclnn::text_of(const Dims& dims) {
    std::string text;
    for (const int64_t dim : dims) text += concat(text.empty() ? "" : ", ", dim);
    return "[" + text + "]";
}

int64_t aclTensor::size() const {
    int64_t product = 1;
    for (const int64_t dim : shape) product *= dim;
    return product;
}

bool aclTensor::is_contiguous() const {
    const Dims expected = contiguous_strides(shape);
    for (size_t i = 0; i < shape.size(); ++i)
        if (shape[i] > 1 && strides[i] != expected[i]) return size() == 0;
    return true;
}

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
    return create<aclTensor>(__func__, [&] {
        const Dims shape = dims_of(viewDims, viewDimsNum, "viewDims");
        const Dims dense = contiguous_strides(shape);
        return aclTensor{shape,
                         stride ? dims_of(stride, viewDimsNum, "stride") : dense,
                         storageDims ? dims_of(storageDims, storageDimsNum, "storageDims") : shape,
                         offset,
                         ge::DataType(dataType),
                         ge::Format(format),
                         static_cast<char*>(tensorData)};
    });
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
    return create<aclScalar>(__func__, [&] { return values_of(value, 1, ge::DataType(dataType)); });
}
aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
    return create<aclIntArray>(__func__, [&] { return values_of(value, size, ge::DT_INT64); });
}
aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
    return create<aclFloatArray>(__func__, [&] { return values_of(value, size, ge::DT_FLOAT); });
}
aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
    return create<aclBoolArray>(__func__, [&] { return values_of(value, size, ge::DT_BOOL); });
}
aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
    return create_list<aclTensorList>(__func__, value, size);
}
aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
    return create_list<aclScalarList>(__func__, value, size);
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return destroy(tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return destroy(scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return destroy(array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return destroy(array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return destroy(array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* array) { return destroy_list(array); }
aclnnStatus aclDestroyScalarList(const aclScalarList* array) { return destroy_list(array); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** dims, uint64_t* count) {
    return ask_dims(__func__, tensor, &aclTensor::shape, dims, count);
}
aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** dims, uint64_t* count) {
    return ask_dims(__func__, tensor, &aclTensor::storage_shape, dims, count);
}
aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** strides, uint64_t* count) {
    return ask_dims(__func__, tensor, &aclTensor::strides, strides, count);
}
aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
    return ask(__func__, tensor, offset, [](const aclTensor& self) { return self.offset; });
}
aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
    return ask(__func__, tensor, format, [](const aclTensor& self) { return self.format; });
}
aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
    return ask(__func__, tensor, dataType, [](const aclTensor& self) { return self.dtype; });
}
aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
    return ask(__func__, tensor, addr, [](const aclTensor& self) { return self.storage; });
}
aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
    return guarded(__func__, [&] { given(tensor, "tensor").storage = static_cast<char*>(addr); });
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
    return ask(__func__, array, size, kCount);
}
aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
    return ask(__func__, array, size, kCount);
}
aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
    return ask(__func__, array, size, kCount);
}
aclnnStatus aclGetTensorListSize(const aclTensorList* list, uint64_t* size) {
    return ask(__func__, list, size, kLength);
}
aclnnStatus aclGetScalarListSize(const aclScalarList* list, uint64_t* size) {
    return ask(__func__, list, size, kLength);
}
