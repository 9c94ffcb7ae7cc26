// The C face of the compiler driver: a configuration is the arguments of `asc compile`.
#include "ascend_compile.h"

#include <memory>
#include <optional>
#include <stdexcept>

#include "process.h"

struct AscendCompileConfig {
    std::vector<std::string> arguments = {"compile", "-", "-o", "-"};
    int output_format = ASCEND_COMPILE_OBJECT;
    std::optional<int> flag_style;
    int opt_level = 3;
    bool validate = true;
    bool auto_sync = true;
    const char* fault = nullptr;  // Of a call that has no way to report it.
};

struct AscendCompileResult : ascend_compile::Outcome {};

namespace {

constexpr const char* kNoMemory = "memory has run out.";

void add(AscendCompileConfig* config, const char* option, const char* value) noexcept {
    if (!config) return;
    if (!value) {
        config->fault = "an include, a define or a library is NULL. Pass a string.";
        return;
    }
    try {
        config->arguments.insert(config->arguments.end(), {option, value});
    } catch (const std::bad_alloc&) {
        config->fault = kNoMemory;
    }
}

bool is_second(int value, const std::string& name, const std::string& choices) {
    if (value == 0 || value == 1) return value;
    throw std::invalid_argument(name + " is " + std::to_string(value) + ". Pass " + choices + ".");
}

std::vector<std::string> arguments_of(const AscendCompileConfig& config) {
    if (config.fault) throw std::invalid_argument(config.fault);
    std::vector<std::string> words = config.arguments;
    words.push_back("--opt-level=" + std::to_string(config.opt_level));
    if (is_second(config.output_format, "the output format",
                  "ASCEND_COMPILE_OBJECT or ASCEND_COMPILE_SHARED")) {
        words.push_back("--shared");
    }
    if (config.flag_style) {
        const bool is_npu = is_second(*config.flag_style, "the flag style",
                                      "ASCEND_COMPILE_CCE or ASCEND_COMPILE_NPU");
        words.push_back(is_npu ? "--flag-style=npu" : "--flag-style=cce");
    }
    if (!config.validate) words.push_back("--no-validate");
    if (!config.auto_sync) words.push_back("--no-auto-sync");
    return words;
}

ascend_compile::Outcome compile(const char* source, size_t length,
                                const AscendCompileConfig* config) {
    try {
        if (!config) throw std::invalid_argument("config is NULL. See ascend_compile_config_new.");
        if (!source && length) throw std::invalid_argument("source is NULL. Pass its text.");
        return ascend_compile::run_asc(arguments_of(*config), {source, length});
    } catch (const std::exception& error) {
        return {false, "", error.what()};
    }
}

bool has_succeeded(const AscendCompileResult* result) { return result && result->has_succeeded; }

}  // namespace

AscendCompileConfig* ascend_compile_config_new(const char* soc) try {
    auto config = std::make_unique<AscendCompileConfig>();
    if (soc) add(config.get(), "--soc", soc);
    return config.release();
} catch (const std::bad_alloc&) {
    return nullptr;
}

void ascend_compile_config_free(AscendCompileConfig* config) { delete config; }

void ascend_compile_config_set_output_format(AscendCompileConfig* config, int format) {
    if (config) config->output_format = format;
}

void ascend_compile_config_set_flag_style(AscendCompileConfig* config, int style) {
    if (config) config->flag_style = style;
}

void ascend_compile_config_set_opt_level(AscendCompileConfig* config, int level) {
    if (config) config->opt_level = level;
}

void ascend_compile_config_set_validate(AscendCompileConfig* config, int validate) {
    if (config) config->validate = validate;
}

void ascend_compile_config_set_auto_sync(AscendCompileConfig* config, int auto_sync) {
    if (config) config->auto_sync = auto_sync;
}

void ascend_compile_config_add_include(AscendCompileConfig* config, const char* folder) {
    add(config, "-I", folder);
}

void ascend_compile_config_add_define(AscendCompileConfig* config, const char* define) {
    add(config, "-D", define);
}

void ascend_compile_config_add_lib(AscendCompileConfig* config, const char* name) {
    add(config, "-l", name);
}

AscendCompileResult* ascend_compile_kernel(const char* source, size_t length,
                                           const AscendCompileConfig* config) try {
    return new AscendCompileResult{compile(source, length, config)};
} catch (const std::bad_alloc&) {
    return nullptr;
}

const uint8_t* ascend_compile_result_data(const AscendCompileResult* result) {
    return has_succeeded(result) ? reinterpret_cast<const uint8_t*>(result->output.data())
                                 : nullptr;
}

size_t ascend_compile_result_len(const AscendCompileResult* result) {
    return has_succeeded(result) ? result->output.size() : 0;
}

const char* ascend_compile_result_error(const AscendCompileResult* result) {
    if (!result) return kNoMemory;
    return result->has_succeeded ? nullptr : result->messages.c_str();
}

const char* ascend_compile_result_warnings(const AscendCompileResult* result) {
    return has_succeeded(result) && !result->messages.empty() ? result->messages.c_str() : nullptr;
}

void ascend_compile_result_free(AscendCompileResult* result) { delete result; }
