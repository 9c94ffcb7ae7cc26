// Part of each extension that is built for the CPU model. It lends CPU tensors to the extension's
// launches, and hands their findings to Python. hosting.py is its other half.
#include <Python.h>
#include <c10/core/CPUAllocator.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <map>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>

#include "acl/acl_model.h"
#include "asc_model/chevrons.h"

namespace {

// A launch is given bare addresses. This knows where each tensor begins and ends, even one that
// C++ has made and Python never sees.
class TrackingAllocator final : public c10::Allocator {
public:
    static void install() {
        instance_ = new TrackingAllocator;  // Tensors outlive every destructor.
        const auto unlock = [] { instance_->mutex_.unlock(); };
        pthread_atfork([] { instance_->mutex_.lock(); }, unlock, unlock);
        c10::SetCPUAllocator(instance_);
    }

    // The size of the allocation around an address, PyTorch's or ACL's, or 0.
    static size_t find(const void* address, void** start) {
        if (const size_t size = aclmodelFindAllocation(address, start)) return size;
        const std::lock_guard lock(instance_->mutex_);
        const auto found = instance_->sizes_.lower_bound(address);
        if (found == instance_->sizes_.end()) return 0;
        const auto& [data, size] = *found;
        *start = data;
        return address < static_cast<char*>(data) + size ? size : 0;
    }

    c10::DataPtr allocate(size_t bytes) override {
        void* const data = inner_->raw_allocate(bytes);
        c10::DataPtr owner(data, data, release, c10::Device(c10::DeviceType::CPU));
        const std::lock_guard lock(mutex_);
        if (data) sizes_[data] = bytes;
        return owner;
    }

    c10::DeleterFnPtr raw_deleter() const override { return release; }

    void copy_data(void* to, const void* from, size_t bytes) const override {
        default_copy_data(to, from, bytes);
    }

private:
    static void release(void* data) {
        {
            const std::lock_guard lock(instance_->mutex_);
            instance_->sizes_.erase(data);
        }
        instance_->inner_->raw_deallocate(data);
    }

    static inline TrackingAllocator* instance_ = nullptr;
    c10::Allocator* const inner_ = c10::GetCPUAllocator()->raw_deleter()
                                       ? c10::GetCPUAllocator()
                                       : c10::GetDefaultCPUAllocator();
    std::mutex mutex_;
    std::map<void*, size_t, std::greater<>> sizes_;
};

struct Gil {
    ~Gil() { PyGILState_Release(state); }
    const PyGILState_STATE state = PyGILState_Ensure();
};

using Object = std::unique_ptr<PyObject, void (*)(PyObject*)>;

Object own(PyObject* object) { return {object, Py_DecRef}; }

// Null if Python has raised.
template <typename... Arguments>
Object call(const char* module, const char* function, const char* format, Arguments... arguments) {
    const Object found = own(PyImport_ImportModule(module));
    return own(found ? PyObject_CallMethod(found.get(), function, format, arguments...) : nullptr);
}

// Only a C++ exception gets through PyTorch's dispatcher.
Object checked(Object result) {
    if (result) return result;
    const bool interrupted = PyErr_ExceptionMatches(PyExc_KeyboardInterrupt);
    PyObject *type, *value, *traceback;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);
    const Object parts[] = {own(type), own(value), own(traceback)};
    const Object text = own(PyObject_Str(value));
    const Object bytes =
        own(text ? PyUnicode_AsEncodedString(text.get(), "utf-8", "replace") : nullptr);
    PyErr_Clear();
    if (interrupted) PyErr_SetInterrupt();
    throw std::runtime_error(interrupted ? "the kernel was interrupted"
                             : bytes     ? PyBytes_AsString(bytes.get())
                                         : "Python has failed");
}

constexpr const char* kHosting = "asc_runtime.pytorch.hosting";

void require(aclError status) {
    if (status != ACL_SUCCESS) throw std::runtime_error(aclGetRecentErrMsg());
}

bool is_interrupted() {
    const Gil gil;
    return PyErr_CheckSignals() != 0;
}

void prepare(const void* arguments, size_t bytes) {
    const Gil gil;
    const Object words = checked(own(PyBytes_FromStringAndSize(static_cast<const char*>(arguments),
                                                               static_cast<Py_ssize_t>(bytes))));
    const Object answer = checked(call(kHosting, "prepare", "O", words.get()));
    const bool check = PyObject_IsTrue(PyTuple_GetItem(answer.get(), 0));
    const aclmodelLaunchOptions options{nullptr, nullptr, check, true, false, is_interrupted};
    require(aclmodelPrepareLaunch(&options));

    PyObject* const spans = PyTuple_GetItem(answer.get(), 1);
    for (Py_ssize_t i = 0; i < PyList_Size(spans); ++i) {
        unsigned long long start, size;
        if (!PyArg_ParseTuple(PyList_GetItem(spans, i), "KK", &start, &size)) checked(own(nullptr));
        void* data = reinterpret_cast<void*>(start);
        require(aclmodelRegisterHostArray(nullptr, data, size, true, &data));
    }
}

void report(asc_model::Site site, asc_model::Site kernel, const char* refusal) {
    if (refusal) {
        throw std::runtime_error(std::string(site.file) + ":" + std::to_string(site.line) + ": " +
                                 refusal);
    }
    aclrtSynchronizeDevice();  // A fault is raised here, so no later wait has to fail.
    aclmodelReport found;
    require(aclmodelGetReport(&found));
    if (!found.interrupted && found.numFindings == 0 && found.outputSize == 0) return;
    const Gil gil;
    if (found.interrupted) checked(own(nullptr));
    const Object findings = checked(own(PyList_New(0)));
    for (size_t i = 0; i < found.numFindings; ++i) {
        const aclmodelFinding& each = found.findings[i];
        const Object item = checked(own(Py_BuildValue(
            "yiyyy(yi)(yi)(yi)y", each.kind, each.fatal, each.core, each.message, each.cure,
            each.place.file, each.place.line, each.caller.file, each.caller.line, each.related.file,
            each.related.line, each.relatedRole)));
        PyList_Append(findings.get(), item.get());
    }
    const Object output = checked(
        own(PyBytes_FromStringAndSize(found.output, static_cast<Py_ssize_t>(found.outputSize))));
    checked(
        call(kHosting, "report", "yiOO", kernel.file, kernel.line, output.get(), findings.get()));
}

// The operators that had kernels for an NPU before this library's initializers ran.
PyObject* earlier_operators = nullptr;

__attribute__((constructor(101))) void note_earlier_operators() {
    const Gil gil;
    const auto list = [](const char* key) {
        return call("torch._C", "_dispatch_get_registrations_for_dispatch_key", "s", key).release();
    };
    PyObject* const kernels = list("PrivateUse1");
    earlier_operators =
        Py_BuildValue("(NN)", kernels, kernels ? list("AutogradPrivateUse1") : nullptr);
    if (!earlier_operators) PyErr_WriteUnraisable(nullptr);
}

int attach(void*) {
    const auto address = [](auto* function) {
        return reinterpret_cast<unsigned long long>(function);
    };
    return call(kHosting, "attach", "NKK", earlier_operators, address(TrackingAllocator::install),
                address(TrackingAllocator::find))
               ? 0
               : -1;
}

// This file is linked last, so every operator is registered by now. Python code is best run once
// the loader has let go of its lock, but only the main thread can be called back then.
[[maybe_unused]] const bool attached = [] {
    const Gil gil;
    if (syscall(SYS_gettid) == getpid() && Py_AddPendingCall(attach, nullptr) == 0) return true;
    if (attach(nullptr) != 0) PyErr_WriteUnraisable(nullptr);
    return true;
}();

}  // namespace

const asc_model::LaunchHooks asc_model::launch_hooks{prepare, report};
