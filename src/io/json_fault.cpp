#include "io/json_fault.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "cairnway/io/json.hpp"

namespace cairnway::io {
namespace {

/// The bracket, comma, colon, string or word that `text` begins with.
std::string_view first_json_token(std::string_view text) {
  if (text.front() != '"') {
    return text.substr(0, std::max<std::size_t>(text.find_first_of("{}[],:\" \t\r\n"), 1));
  }
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return text.substr(0, end + 1);
}

class JsonGrammar {
 public:
  /// Whether the token may come next. One that is no punctuation is taken to be a sound value.
  bool accept(std::string_view token) {
    const char first = token.front();
    const bool may_close = std::exchange(is_just_open_, false) || next_ == Next::comma;
    if (first == ']' || first == '}') {
      const bool closes = may_close && closers_.ends_with(first);
      closers_.resize(closers_.size() - (closes ? 1 : 0));
      next_ = Next::comma;
      return closes;
    }
    switch (next_) {
      case Next::key:
        next_ = Next::colon;
        return first == '"';
      case Next::colon:
        next_ = Next::value;
        return first == ':';
      case Next::comma:
        next_ = closers_.ends_with('}') ? Next::key : Next::value;
        return first == ',' && !closers_.empty();
      default:
        return accept_value(first);
    }
  }

 private:
  enum class Next : std::uint8_t { value, key, colon, comma };

  bool accept_value(char first) {
    if (first != '[' && first != '{') {
      next_ = Next::comma;
      return first != ',' && first != ':';
    }
    closers_ += first == '[' ? ']' : '}';
    next_ = first == '[' ? Next::value : Next::key;
    is_just_open_ = true;
    return closers_.size() <= max_json_depth;
  }

  std::string closers_;
  Next next_ = Next::value;
  bool is_just_open_ = false;
};

}  // namespace

std::size_t find_json_fault(std::string_view text, FunctionRef<bool(std::string_view)> is_value) {
  JsonGrammar grammar;
  std::size_t offset = 0;
  while ((offset = text.find_first_not_of(" \t\r\n", offset)) != std::string_view::npos) {
    const std::string_view token = first_json_token(text.substr(offset));
    const bool is_punctuation = token.find_first_of("{}[],:") == 0;
    if (!grammar.accept(token) || (!is_punctuation && !is_value(token))) {
      return offset;
    }
    offset += token.size();
  }
  return text.size();
}

}  // namespace cairnway::io
