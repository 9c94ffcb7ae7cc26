// Words the names of tensors and the places of their bytes.
#include "instruction/naming.h"

namespace asc_model {

std::string name_argument(const Launch& launch, Site site, const Api& api,
                          const Parameter& parameter) {
    const std::string name = parameter.position == Parameter::kNoArgument
                                 ? ""
                                 : launch.source.argument(site, api.name.cpp, parameter.position);
    if (name.empty() && parameter.position == Parameter::kSelf) return parameter.name.python;
    if (name.empty()) return launch.spell(parameter.name.cpp, parameter.name.python);
    return concat("`", name, "`");
}

std::string name_region(const Region& region) {
    return region.name ? concat("the argument `", region.name, "`") : "a device allocation";
}

std::string describe_bytes(const std::string& tensor, Memory memory, const Region* region,
                           Range bytes) {
    return concat(tensor, " (bytes ", bytes.begin, " to ", bytes.end - 1, " of ",
                  region ? name_region(*region) : name_of(memory), ")");
}

}  // namespace asc_model
