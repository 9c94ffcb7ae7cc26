/* The compiler driver of asc-sdk, for a front end in any language that can call C.
 *
 * Each compilation runs `asc compile` in a process of its own. The interpreter is the one that
 * ASC_PYTHON names, or else that of the environment which holds this library, or else python3.
 * Threads may compile at once, with one configuration too, while none of them changes it. */
#ifndef ASCEND_COMPILE_H_
#define ASCEND_COMPILE_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct AscendCompileConfig AscendCompileConfig;
typedef struct AscendCompileResult AscendCompileResult;

enum { ASCEND_COMPILE_OBJECT = 0, ASCEND_COMPILE_SHARED = 1 };
/* `cce` builds device code alone, and `npu` host code too. By default the source decides. */
enum { ASCEND_COMPILE_CCE = 0, ASCEND_COMPILE_NPU = 1 };

/* `soc` is a chip ("Ascend910B3"), a family ("310P"), "model", or NULL for this machine's NPU.
 * Returns NULL only if memory has run out. */
AscendCompileConfig* ascend_compile_config_new(const char* soc);
void ascend_compile_config_free(AscendCompileConfig* config);

/* These copy their strings. A wrong value is the error of each compilation that would use it. */
void ascend_compile_config_set_output_format(AscendCompileConfig* config, int format);
void ascend_compile_config_set_flag_style(AscendCompileConfig* config, int style);
void ascend_compile_config_set_opt_level(AscendCompileConfig* config, int level);
void ascend_compile_config_set_validate(AscendCompileConfig* config, int validate);
void ascend_compile_config_set_auto_sync(AscendCompileConfig* config, int auto_sync);
void ascend_compile_config_add_include(AscendCompileConfig* config, const char* folder);
/* "NAME" or "NAME=VALUE". */
void ascend_compile_config_add_define(AscendCompileConfig* config, const char* define);
void ascend_compile_config_add_lib(AscendCompileConfig* config, const char* name);

/* `source` need not end in a zero. Returns NULL only if memory has run out. */
AscendCompileResult* ascend_compile_kernel(const char* source, size_t length,
                                           const AscendCompileConfig* config);

/* What these return lives as long as the result. The binary, or NULL after a failure: */
const uint8_t* ascend_compile_result_data(const AscendCompileResult* result);
size_t ascend_compile_result_len(const AscendCompileResult* result);
/* UTF-8, or NULL after a success. */
const char* ascend_compile_result_error(const AscendCompileResult* result);
/* UTF-8: what the checks have found in a source that was built all the same, or NULL. */
const char* ascend_compile_result_warnings(const AscendCompileResult* result);
void ascend_compile_result_free(AscendCompileResult* result);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
