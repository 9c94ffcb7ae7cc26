// Reads the rates, and prices the work that needs nothing but them.
#include "profiler/rates.h"

#include <sstream>
#include <stdexcept>

#include "machine/text.h"

namespace asc_model::profiler {
namespace {

constexpr int64_t kCubeSide = 16;

}  // namespace

Rates::Rates(const char* text) {
    std::istringstream lines(text);
    lines.imbue(std::locale::classic());
    std::string name;
    for (double value; lines >> name >> value;) values_[name] = value;

    const double clock = get("clock");
    hbm_bytes = get("hbm") / clock;
    l2_bytes = get("l2") / clock;
    l2_capacity = static_cast<int64_t>(get("l2_capacity"));
    l2_line = static_cast<int64_t>(get("l2_line"));
    if (l2_line < 1 || l2_line & (l2_line - 1) || l2_capacity < l2_line)
        throw std::invalid_argument("l2_line must be a power of two, and at most l2_capacity.");
    gm_latency = get("latencies.global");
    vector_latency = get("latencies.vector");
    scalar_latency = get("latencies.scalar");

    const auto pair = [&](const std::string& path) {
        return Cost{static_cast<float>(1 / get(path + ".0")), static_cast<float>(get(path + ".1"))};
    };
    fixpipe_ = pair("fixpipe");
    for (int i = 0; i < kLocalMemories; ++i) {
        const std::string path = concat("paths.", static_cast<Memory>(i));
        if (find(path + ".0")) paths_[i] = pair(path);
    }
    for (const int bits : {4, 8, 16, 32}) cube_depths_[bits] = get(concat("cube.b", bits));
    hf32_depth_ = get("cube.hf32");
}

std::optional<double> Rates::find(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::nullopt : std::optional(found->second);
}

double Rates::get(const std::string& name) const {
    const std::optional<double> value = find(name);
    if (value && *value > 0) return *value;
    throw std::invalid_argument(concat("the rates need a positive number for '", name, "'."));
}

Rates::RepeatCycles Rates::of_vector_api(const std::string& name) const {
    const auto narrow = find("vector." + name + ".0"), wide = find("vector." + name + ".1");
    if (!narrow || !wide) return std::nullopt;
    return std::array{static_cast<float>(*narrow), static_cast<float>(*wide)};
}

std::optional<Cost> Rates::of_path(Memory to, int64_t bytes) const {
    const std::optional<Cost>& path = paths_[index(to)];
    if (!path) return std::nullopt;
    return Cost{path->cycles * bytes, path->latency};
}

Cost Rates::of_fixpipe(int64_t elements) const {
    return {fixpipe_.cycles * elements, fixpipe_.latency};
}

float Rates::of_product(int64_t m, int64_t n, int64_t k, int bits, bool hf32) const {
    const int64_t depth = hf32 && bits == 32 ? hf32_depth_ : cube_depths_.at(bits);
    const int64_t terms = round_up(k, kBlockBytes * 8 / bits);  // Whole fractals.
    return ceil_div(m, kCubeSide) * ceil_div(n, kCubeSide) * ceil_div(terms, depth);
}

}  // namespace asc_model::profiler
