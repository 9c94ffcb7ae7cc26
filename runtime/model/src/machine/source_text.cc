// Finds a call on a line of C++, and the variables that it is given.
#include "machine/source_text.h"

#include <cctype>
#include <cstring>
#include <fstream>
#include <iterator>

namespace asc_model {
namespace {

constexpr size_t kAbsent = std::string_view::npos;

bool is_word(char c) {
    const auto byte = static_cast<unsigned char>(c);
    return std::isalnum(byte) || c == '_' || byte >= 0x80;
}

// The text from the start of a line on.
std::string_view from_line(std::string_view text, int line) {
    for (; line > 1; --line) {
        const size_t end = text.find('\n');
        if (end == kAbsent) return {};
        text.remove_prefix(end + 1);
    }
    return text;
}

// Where a whole word stands on the first line.
size_t find_word(std::string_view text, std::string_view word) {
    const std::string_view line = text.substr(0, text.find('\n'));
    for (size_t at = line.find(word); at != kAbsent; at = line.find(word, at + 1)) {
        const size_t end = at + word.size();
        const bool starts = at == 0 || !is_word(line[at - 1]);
        if (starts && (end == line.size() || !is_word(line[end]))) return at;
    }
    return kAbsent;
}

// The last name of the `a.b->c` that an expression starts with, leaving out a method's.
std::string_view leading_variable(std::string_view text) {
    std::string_view name;
    size_t at = text.find_first_not_of(" \t\r\n");
    while (at < text.size()) {
        size_t end = at;
        while (end < text.size() && is_word(text[end])) ++end;
        const std::string_view rest = text.substr(end);
        if (end == at || rest.find_first_of("(<:") == 0) break;
        name = text.substr(at, end - at);
        at = rest.substr(0, 1) == "." ? end + 1 : rest.substr(0, 2) == "->" ? end + 2 : kAbsent;
    }
    return name;
}

// The variable that `text` ends with, as in "queue." or "tensors[i]->".
std::string_view trailing_variable(std::string_view text) {
    text = text.substr(0, text.find_last_not_of(".->") + 1);
    for (int depth = 0; !text.empty() && (depth > 0 || text.back() == ']'); text.remove_suffix(1)) {
        depth += (text.back() == ']') - (text.back() == '[');
    }
    size_t start = text.size();
    while (start > 0 && is_word(text[start - 1])) --start;
    return text.substr(start);
}

std::string_view argument_in(std::string_view text, std::string_view callee, int position) {
    const size_t call = find_word(text, callee);
    if (call == kAbsent) return {};
    if (position < 0) return trailing_variable(text.substr(0, call));
    int depth = 0;
    for (size_t at = text.find('(', call); at < text.size(); ++at) {
        const char c = text[at];
        const bool opens = c == '(' || c == '[' || c == '{';
        depth += opens - (c == ')' || c == ']' || c == '}');
        if (depth == 0) break;
        if (depth == 1 && (opens || c == ',') && position-- == 0) {
            return leading_variable(text.substr(at + 1));
        }
    }
    return {};
}

}  // namespace

bool SourceText::is_own(Site site) const {
    return site.file && file && std::strcmp(site.file, file) == 0;
}

std::string SourceText::argument(Site site, std::string_view callee, int position) const {
    if (!site.file) return {};
    if (text && is_own(site)) {
        return std::string(argument_in(from_line(text, site.line), callee, position));
    }
    std::ifstream stream(site.file);
    const std::string content(std::istreambuf_iterator<char>(stream), {});
    return std::string(argument_in(from_line(content, site.line), callee, position));
}

}  // namespace asc_model
