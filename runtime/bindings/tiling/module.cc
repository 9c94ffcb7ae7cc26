// The host's tiling API as a Python module. It uses official names alone, so it is built against
// the SDK's own library, and on first use against CANN's.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <cstring>

#include "tiling/tiling_api.h"

namespace {

// A copy of a Python tiling struct, which goes back into that struct when the call is over.
template <typename Tiling>
class Borrowed {
public:
    Borrowed(pybind11::object owner, const std::string& name) : owner_(std::move(owner)) {
        if (!pybind11::getattr(owner_, "struct_cpp_name", pybind11::none())
                 .equal(pybind11::str(name))) {
            throw pybind11::type_error(
                "the tiling is a " + std::string(Py_TYPE(owner_.ptr())->tp_name) +
                ". Pass an asc.adv." + name.substr(name.rfind(':') + 1) + ".");
        }
        const auto bytes = owner_.attr("pack")().cast<std::string>();
        std::memcpy(static_cast<void*>(&value_), bytes.data(),
                    std::min(bytes.size(), sizeof value_));
    }
    Borrowed(const Borrowed&) = delete;
    ~Borrowed() noexcept(false) {
        owner_.attr("unpack")(
            pybind11::bytes(reinterpret_cast<const char*>(&value_), sizeof value_));
    }

    operator Tiling&() { return value_; }

private:
    pybind11::object owner_;
    Tiling value_;
};

#include "asc_model/host_bindings.inc"

}  // namespace

PYBIND11_MODULE(_tiling, module) { bind_tiling(module); }
