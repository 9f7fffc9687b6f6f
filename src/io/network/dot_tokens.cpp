#include "io/network/dot_tokens.hpp"

#include "io/text/scanning.hpp"

namespace cairnway::io {
namespace {

bool is_word_letter(char letter) {
  return is_digit(letter) || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         letter == '_' || letter == '.' || (letter & 0x80) != 0;
}

}  // namespace

bool DotToken::is_keyword(std::string_view keyword) const {
  return kind == Kind::word && text.size() == keyword.size() && lower_case(text) == keyword;
}

std::string_view DotTokens::cut(std::size_t length) {
  const std::string_view piece = rest_.substr(0, length);
  rest_.remove_prefix(piece.size());
  return piece;
}

void DotTokens::skip_blanks_and_comments() {
  while (!rest_.empty()) {
    if (is_blank(rest_.front())) {
      cut(1);
    } else if (rest_.starts_with(hard_space)) {
      cut(hard_space.size());
    } else if (rest_.starts_with('#') || rest_.starts_with("//")) {
      cut(rest_.find('\n'));
    } else if (rest_.starts_with("/*")) {
      cut(rest_.find("*/", 2));
      cut(2);
    } else {
      return;
    }
  }
}

// Only \" and a backslash before a line's end are escapes. Strings may be joined with +.
void DotTokens::read_quoted() {
  std::string& value = unescaped_.emplace_back();
  for (bool is_joined = true; is_joined && rest_.starts_with('"');) {
    cut(1);
    while (!rest_.empty() && rest_.front() != '"') {
      if (rest_.starts_with("\\\n") || rest_.starts_with("\\\r\n")) {
        cut(rest_.find('\n') + 1);
      } else {
        cut(rest_.starts_with("\\\"") ? 1 : 0);
        value += cut(rest_.starts_with("\\\\") ? 2 : 1);
      }
    }
    next_.kind = cut(1).empty() ? DotToken::Kind::unclosed : DotToken::Kind::string;
    skip_blanks_and_comments();
    is_joined = rest_.starts_with('+');
    cut(is_joined ? 1 : 0);
    skip_blanks_and_comments();
  }
  next_.text = value;
}

void DotTokens::read_html() {
  std::size_t length = 1;
  std::size_t depth = 1;
  for (; length < rest_.size() && depth > 0; ++length) {
    depth += rest_[length] == '<' ? 1 : 0;
    depth -= rest_[length] == '>' ? 1 : 0;
  }
  next_.kind = depth == 0 ? DotToken::Kind::string : DotToken::Kind::unclosed;
  next_.text = cut(length).substr(1, length - (depth == 0 ? 2 : 1));
}

DotToken DotTokens::take() {
  const DotToken taken = next_;
  skip_blanks_and_comments();
  next_ = {DotToken::Kind::end, {}, text_.size() - rest_.size()};
  if (rest_.starts_with('"')) {
    read_quoted();
  } else if (rest_.starts_with('<')) {
    read_html();
  } else if (rest_.starts_with("->") || rest_.starts_with("--")) {
    next_.kind = DotToken::Kind::symbol;
    next_.text = cut(2);
  } else if (!rest_.empty()) {
    const bool is_word = is_word_letter(rest_.front()) || rest_.front() == '-';
    std::size_t length = 1;
    while (is_word && length < rest_.size() && is_word_letter(rest_[length]) &&
           !rest_.substr(length).starts_with(hard_space)) {
      ++length;
    }
    next_.kind = is_word ? DotToken::Kind::word : DotToken::Kind::symbol;
    next_.text = cut(length);
  }
  return taken;
}

bool DotTokens::accept(std::string_view symbol) {
  if (!next_.is(symbol)) {
    return false;
  }
  take();
  return true;
}

}  // namespace cairnway::io
