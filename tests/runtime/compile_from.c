/* Compiles argv[2] for the chip argv[1], and prints the binary or the error. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ascend_compile.h"

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    AscendCompileConfig* config = ascend_compile_config_new(argv[1]);
    ascend_compile_config_set_output_format(config, atoi(argv[3]));
    ascend_compile_config_set_flag_style(config, ASCEND_COMPILE_CCE);
    ascend_compile_config_set_opt_level(config, 2);
    ascend_compile_config_add_include(config, "-a b;c");
    ascend_compile_config_add_define(config, "TILE=$(x)");
    AscendCompileResult* result = ascend_compile_kernel(argv[2], strlen(argv[2]), config);
    ascend_compile_config_free(config);

    const char* error = ascend_compile_result_error(result);
    const char* warnings = ascend_compile_result_warnings(result);
    const size_t length = ascend_compile_result_len(result);
    if (length) fwrite(ascend_compile_result_data(result), 1, length, stdout);
    fputs(error ? error : warnings ? warnings : "", stderr);
    const int has_failed = error != NULL;
    ascend_compile_result_free(result);
    return has_failed;
}
