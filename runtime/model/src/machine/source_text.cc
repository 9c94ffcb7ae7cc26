// Finds a call on a line of C++, the variables that it is given, and the loops round it.
#include "machine/source_text.h"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <fstream>
#include <iterator>
#include <vector>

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

// The length of the comment, literal, word or single character that the text starts with.
size_t token_length(std::string_view text) {
    const auto through = [&](std::string_view end) {
        return std::min(text.find(end, 2), text.size() - end.size()) + end.size();
    };
    if (text.substr(0, 2) == "//") return through("\n");
    if (text.substr(0, 2) == "/*") return through("*/");
    size_t length = 1;
    if (text[0] == '"' || text[0] == '\'') {
        while (length < text.size() && text[length] != text[0] && text[length] != '\n')
            length += 1 + (text[length] == '\\');
        return std::min(length + 1, text.size());
    }
    while (is_word(text[0]) && length < text.size() && is_word(text[length])) ++length;
    return length;
}

bool in_open_loop(std::string_view text, int line) {
    const size_t from_start = from_line(text, line).size();
    const size_t from_end = from_line(text, line + 1).size();
    std::vector<bool> blocks{false};  // Whether each that is open is in such a loop.
    bool in_head = false;             // From the keyword to the end of the loop's statement.
    int parentheses = 0;
    std::string_view recent[2];
    while (text.size() > from_end) {
        const std::string_view token = text.substr(0, token_length(text));
        const bool on_line = text.size() <= from_start;
        text.remove_prefix(token.size());
        if (std::isspace(static_cast<unsigned char>(token[0]))) continue;
        in_head |= token == "while" || token == "do" || (token == ";" && recent[0] == "for");
        if (on_line && token != "}" && (in_head || blocks.back())) return true;
        parentheses += (token == "(") - (token == ")");
        if (token == "{") blocks.push_back(in_head || blocks.back());
        if (token == "}" && blocks.size() > 1) blocks.pop_back();
        if (parentheses == 0 && (token == "{" || token == ";")) in_head = false;
        recent[0] = recent[1];
        recent[1] = token;
    }
    return false;
}

std::string read_file(const char* path) {
    std::ifstream stream(path);
    return {std::istreambuf_iterator<char>(stream), {}};
}

}  // namespace

bool SourceText::is_in_open_loop(Site site) const {
    if (!site.file) return false;
    return in_open_loop(text && is_own(site) ? text : read_file(site.file), site.line);
}

bool SourceText::is_own(Site site) const {
    return site.file && file && std::strcmp(site.file, file) == 0;
}

std::string SourceText::argument(Site site, std::string_view callee, int position) const {
    if (!site.file) return {};
    if (text && is_own(site)) {
        return std::string(argument_in(from_line(text, site.line), callee, position));
    }
    return std::string(argument_in(from_line(read_file(site.file), site.line), callee, position));
}

}  // namespace asc_model
