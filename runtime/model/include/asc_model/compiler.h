// The compiler attributes that the model's headers share.
#pragma once

// A name that libasc_model.so exports.
#define ASC_MODEL_API __attribute__((visibility("default")))

// A thin wrapper, which costs an optimised kernel no function of its own. A long kernel is not
// optimised, and builds several times faster if its calls stay calls.
#if defined(__OPTIMIZE__)
#define ASC_MODEL_INLINE __attribute__((always_inline)) inline
#else
#define ASC_MODEL_INLINE inline
#endif
