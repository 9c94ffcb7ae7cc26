// The compiler attributes that the model's headers share.
#pragma once

// A name that libasc_model.so exports.
#define ASC_MODEL_API __attribute__((visibility("default")))

// A thin wrapper. It is always inlined, so that it costs a kernel no function of its own.
#define ASC_MODEL_INLINE __attribute__((always_inline)) inline
