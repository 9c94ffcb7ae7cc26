// Records a C++ operator definition as the JSON that `asc opgen` reads, which gives it its meaning.
#pragma once

#include <stdio.h>

#include <deque>
#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "asc_model/site.h"
#include "graph/types.h"

namespace asc_model {

class Record {
public:
    std::string json() const {
        std::string text;
        for (const auto& [key, value] : fields_)
            text += (text.empty() ? "" : ",") + spell(key.c_str()) + ":" + value;
        return "{" + text + "}";
    }

    template <typename T>
    void set(const char* key, const T& value) {
        fields_[key] = spell(value);
    }
    bool has(const char* key, const char* text) const {
        const auto found = fields_.find(key);
        return found != fields_.end() && found->second == spell(text);
    }
    void erase(const char* key) { fields_.erase(key); }
    void place(Site site) {
        set("file", site.file);
        set("line", site.line);
    }

private:
    static std::string spell(const char* text) {
        if (!text) return "null";
        std::string quoted = "\"";
        for (char escape[8]; *text; ++text) {
            snprintf(escape, sizeof escape, "\\u%04x", *text & 0xff);
            const bool is_plain = *text != '"' && *text != '\\' && (*text & 0xff) >= ' ';
            quoted += is_plain ? std::string(1, *text) : escape;
        }
        return quoted + '"';
    }

    template <typename T>
    static std::string spell(const T& value) {
        if constexpr (std::is_base_of_v<Record, T>) {
            return value.json();
        } else if constexpr (std::is_same_v<T, ge::DataType> || std::is_same_v<T, ge::Format>) {
            return spell(kind_of(value).name);
        } else if constexpr (std::is_same_v<T, std::string>) {
            return spell(value.c_str());
        } else if constexpr (std::is_same_v<T, bool>) {
            return value ? "true" : "false";
        } else if constexpr (std::is_floating_point_v<T>) {
            char digits[32];
            snprintf(digits, sizeof digits, "\"%.9g\"", value);
            return digits;
        } else if constexpr (std::is_integral_v<T>) {
            return std::to_string(value);
        } else {
            std::string text;
            for (const typename T::value_type& item : value)
                text += (text.empty() ? "" : ",") + spell(item);
            return "[" + text + "]";
        }
    }

    std::map<std::string, std::string> fields_;
};

// Lets each setter return the class that it is of.
template <typename Self>
class ChainedRecord : public Record {
protected:
    template <typename T>
    Self& with(const char* key, const T& value) {
        set(key, value);
        return self();
    }
    Self& self() { return static_cast<Self&>(*this); }
};

// All that the program has defined. `asc opgen` prints it.
inline std::vector<Record>& recorded(const std::string& kind) {
    static std::map<std::string, std::vector<Record>> records;
    return records[kind];
}

}  // namespace asc_model
