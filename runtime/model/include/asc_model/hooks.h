// The checks that a kernel's own code asks of the model.
#pragma once

#include "asc_model/print.h"
#include "asc_model/site.h"

namespace asc_model {

ASC_MODEL_API void note_caller(Site) noexcept;
ASC_MODEL_API void report_arithmetic(Site, bool fatal, const char* message) noexcept;
ASC_MODEL_API void report_assertion(Site, const char* condition, const char* format,
                                    PrintList) noexcept;

// As a default argument, it makes the call's line the one that a fault in the callee is put on.
struct Caller {
    ASC_MODEL_INLINE explicit Caller(Site site) { note_caller(site); }
};

template <typename... Values>
void assertion_failed(Site site, const char* condition, const char* format = "",
                      const Values&... values) {
    const Printed list[] = {values..., Printed()};
    report_assertion(site, condition, format, {list, sizeof...(Values)});
}

}  // namespace asc_model

#define ASC_MODEL_SITE (asc_model::Site{__FILE__, __LINE__})

#define ASC_CALLER , asc_model::Caller = asc_model::Caller(asc_model::Site::here())
#define ASC_REQUIRE(condition, message) \
    ((condition) ? void() : asc_model::report_arithmetic(ASC_MODEL_SITE, true, message))
#define ASC_EXPECT(condition, message) \
    ((condition) ? void() : asc_model::report_arithmetic(ASC_MODEL_SITE, false, message))

#define ascendc_assert(condition, ...) \
    ((condition) ? void() : asc_model::assertion_failed(ASC_MODEL_SITE, #condition, ##__VA_ARGS__))
