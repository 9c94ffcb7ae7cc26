// Writes JSON.
#pragma once

#include <array>
#include <iomanip>
#include <sstream>
#include <string_view>
#include <utility>

namespace asc_model::profiler {

class Json {
public:
    Json() {
        text_.imbue(std::locale::classic());
        text_ << std::fixed << std::setprecision(2) << std::boolalpha;
    }

    // Writes names and values in turn. A value may be a function that writes one.
    template <typename... Fields>
    void object(const Fields&... fields) {
        int count = 0;
        text_ << '{';
        ((text_ << (count == 0 ? "" : count % 2 ? ":" : ","), ++count, write(fields)), ...);
        text_ << '}';
    }
    template <typename Items, typename Write>
    void array(const Items& items, Write write_item) {
        const char* comma = "";
        text_ << '[';
        for (const auto& item : items) {
            text_ << std::exchange(comma, ",");
            write_item(item);
        }
        text_ << ']';
    }
    template <typename Value>
    void write(const Value& value) {
        if constexpr (std::is_invocable_v<Value>) {
            value();
        } else if constexpr (std::is_arithmetic_v<Value>) {
            text_ << value;
        } else {
            quote(value);
        }
    }
    template <typename Number, size_t size>
    void write(const std::array<Number, size>& values) {
        array(values, [&](Number value) { write(value); });
    }
    template <typename... Values>
    void tuple(const Values&... values) {
        const char* before = "[";
        ((text_ << std::exchange(before, ","), write(values)), ...);
        text_ << ']';
    }

    std::string text() const { return text_.str(); }

private:
    void quote(std::string_view text) {
        text_ << '"';
        for (const unsigned char each : text) {
            if (each >= ' ' && each != '"' && each != '\\') {
                text_ << each;
            } else {
                text_ << "\\u00" << each / 16 << "0123456789abcdef"[each % 16];
            }
        }
        text_ << '"';
    }

    std::ostringstream text_;
};

}  // namespace asc_model::profiler
