// How reports speak of a launch's cores, and in its language.
#include "machine/launch.h"

#include "machine/text.h"

namespace asc_model {

std::string Launch::name_of_core(int core) const {
    const int member = core % mix.size();
    const std::string block = concat("block ", core / mix.size());
    if (mix.size() == 1) return block;
    if (member < mix.cube) return block + "'s cube core";
    return concat(block, "'s vector core ", member - mix.cube);
}

std::string Launch::spell(const std::string& in_cpp, const std::string& in_python) const {
    const std::string& text = python ? in_python : in_cpp;
    // Such as "the length of a row", which describes a value that has no name in code.
    const bool is_prose =
        text.find(' ') != text.npos &&
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789 ") == text.npos;
    return is_prose ? text : concat("`", text, "`");
}

std::string Launch::spell_type(const char* type) const {
    return spell(concat("KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_", type, ")"),
                 concat("kernel_type=KernelType.", type));
}

}  // namespace asc_model
