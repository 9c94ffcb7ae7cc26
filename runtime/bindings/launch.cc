// The warm path of a launch: lends the arrays to the device, and runs the kernel without the GIL.
#include <pybind11/pybind11.h>

#include <cstring>
#include <deque>
#include <map>
#include <memory>
#include <vector>

#include "acl_library.h"
#include "dlpack.h"

namespace py = pybind11;

namespace asc_bindings {
namespace {

// Runs Python's signal handlers. If one raises, its exception stays set until the launch ends.
bool interrupted() {
    const py::gil_scoped_acquire gil;
    return PyErr_CheckSignals() != 0;
}

py::object decode(const char* text, size_t size) {
    return py::reinterpret_steal<py::object>(
        PyUnicode_DecodeUTF8(text, static_cast<Py_ssize_t>(size), "replace"));
}

py::object decode(const char* text) { return decode(text, std::strlen(text)); }

py::object to_python(aclmodelPlace place) {
    return place.file ? py::object(py::make_tuple(decode(place.file), place.line)) : py::none();
}

// The memory of an array, which cannot move or be freed while this lives.
class Loan {
public:
    // An object with a contiguous buffer is read directly. Python describes, or refuses, the rest.
    Loan(py::handle array, const std::string& name, py::handle borrow) {
        if (PyObject_CheckBuffer(array.ptr()) &&
            PyObject_GetBuffer(array.ptr(), &view_, PyBUF_C_CONTIGUOUS) == 0)
            return;
        PyErr_Clear();
        view_ = {};
        description_ = borrow(array, name);
        const auto fields = description_.cast<py::tuple>();
        view_.buf = reinterpret_cast<void*>(fields[0].cast<uintptr_t>());
        view_.len = fields[1].cast<Py_ssize_t>();
        view_.readonly = !fields[2].cast<bool>();
    }
    Loan(const Loan&) = delete;
    ~Loan() { PyBuffer_Release(&view_); }

    const Py_buffer& view() const { return view_; }

private:
    Py_buffer view_ = {};
    py::object description_;
};

// A list of arrays, and the words that describe it, which end with room for the addresses.
struct LentList {
    LentList(py::handle list, const std::string& name, py::handle borrow, py::handle describe) {
        const py::tuple items(py::reinterpret_borrow<py::object>(list));
        words = describe(items, name);
        for (const py::handle item : items) {
            names.push_back(name + "[" + std::to_string(names.size()) + "]");
            arrays.emplace_back(item, names.back(), borrow);
        }
    }

    py::object words;
    std::vector<std::string> names;
    std::deque<Loan> arrays;
};

class Kernel {
public:
    Kernel(const AclLibrary& acl, const py::bytes& binary, const std::string& name,
           const py::list& addresses, py::object borrow, py::object describe_list, std::string soc,
           std::string source, bool auto_sync, bool python)
        : acl_(acl),
          binary_(load(acl, binary), acl.aclrtBinaryUnLoad),
          borrow_(std::move(borrow)),
          describe_list_(std::move(describe_list)),
          soc_(std::move(soc)),
          source_(std::move(source)),
          options_{soc_.c_str(), source_.c_str(), false, auto_sync, python, interrupted} {
        acl_.check(acl_.aclrtBinaryGetFunction(binary_.get(), name.c_str(), &function_));
        for (const py::handle each : addresses) {
            const auto fields = each.cast<py::tuple>();
            addresses_.push_back({fields[0].cast<std::string>(), fields[1].cast<size_t>(),
                                  fields[2].cast<size_t>()});
        }
    }

    // `packed` has every argument but the addresses. Returns None if there is nothing to report.
    py::object launch(uint32_t blocks, uintptr_t stream, std::string packed, const py::tuple& args,
                      bool check) const {
        std::deque<Loan> loans;
        std::map<size_t, LentList> lists;  // By the number of the address.
        for (const Address& address : addresses_) {
            py::handle array = args[address.position];
            if (PyList_CheckExact(array.ptr()) && PyList_GET_SIZE(array.ptr()) > 0) {
                array =
                    lists.try_emplace(loans.size(), array, address.name, borrow_, describe_list_)
                        .first->second.words;
            }
            loans.emplace_back(array, address.name, borrow_);
        }

        aclmodelLaunchOptions options = options_;
        options.check = check;
        acl_.check(acl_.aclmodelPrepareLaunch(&options));
        for (size_t i = 0; i < addresses_.size(); ++i) {
            const void* const device = lend(addresses_[i].name, loans[i]);
            packed.replace(addresses_[i].offset, sizeof device,
                           reinterpret_cast<const char*>(&device), sizeof device);
        }
        for (const auto& [number, list] : lists) {
            const Py_buffer& words = loans[number].view();
            auto** slot = reinterpret_cast<void**>(static_cast<char*>(words.buf) + words.len);
            slot -= list.arrays.size();
            for (size_t i = 0; i < list.arrays.size(); ++i)
                slot[i] = lend(list.names[i], list.arrays[i]);
        }

        aclError status;
        {
            const py::gil_scoped_release released;
            const auto queue = reinterpret_cast<aclrtStream>(stream);
            status = acl_.aclrtLaunchKernelWithHostArgs(function_, blocks, queue, nullptr,
                                                        packed.data(), packed.size(), nullptr, 0);
            // A kernel's fault is in the report, which says more.
            if (status == ACL_SUCCESS) acl_.aclrtSynchronizeStream(queue);
        }
        if (PyErr_Occurred()) throw py::error_already_set();
        acl_.check(status);
        return report();
    }

private:
    struct Address {
        std::string name;
        size_t position;  // Among the arguments.
        size_t offset;    // In their packed form.
    };

    static aclrtBinHandle load(const AclLibrary& acl, const py::bytes& binary) {
        const std::string_view bytes = binary;
        aclrtBinHandle handle = nullptr;
        acl.check(acl.aclrtBinaryLoadFromData(bytes.data(), bytes.size(), nullptr, &handle));
        return handle;
    }

    // Returns the address that the kernel knows the array by.
    void* lend(const std::string& name, const Loan& loan) const {
        const Py_buffer& view = loan.view();
        void* device = nullptr;
        acl_.check(acl_.aclmodelRegisterHostArray(name.c_str(), view.buf, view.len, !view.readonly,
                                                  &device));
        return device;
    }

    py::object report() const {
        aclmodelReport report;
        acl_.check(acl_.aclmodelGetReport(&report));
        if (report.numFindings == 0 && report.outputSize == 0) return py::none();
        py::list findings;
        for (size_t i = 0; i < report.numFindings; ++i) {
            const aclmodelFinding& each = report.findings[i];
            findings.append(py::make_tuple(each.kind, each.fatal, each.core, decode(each.message),
                                           decode(each.cure), to_python(each.place),
                                           to_python(each.caller), to_python(each.related),
                                           decode(each.relatedRole)));
        }
        return py::make_tuple(decode(report.output, report.outputSize), findings);
    }

    const AclLibrary acl_;
    std::unique_ptr<void, decltype(&::aclrtBinaryUnLoad)> binary_;
    aclrtFuncHandle function_ = nullptr;
    std::vector<Address> addresses_;
    py::object borrow_;
    py::object describe_list_;
    std::string soc_;
    std::string source_;
    aclmodelLaunchOptions options_;
};

}  // namespace
}  // namespace asc_bindings

PYBIND11_MODULE(_launch, module) {
    using namespace asc_bindings;
    py::class_<AclLibrary>(module, "AclLibrary", py::module_local())
        .def(py::init<const std::string&>());
    py::class_<Kernel>(module, "Kernel", py::module_local())
        .def(py::init<const AclLibrary&, const py::bytes&, const std::string&, const py::list&,
                      py::object, py::object, std::string, std::string, bool, bool>())
        .def("launch", &Kernel::launch);
    module.def("describe_dlpack", describe_dlpack);
}
