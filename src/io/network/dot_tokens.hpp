#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "cairnway/io/text.hpp"

namespace cairnway::io {

/// A piece of Graphviz's DOT language.
struct DotToken {
  enum class Kind : char { end, word, string, symbol, unclosed };

  Kind kind = Kind::end;
  /// Without quotes.
  std::string_view text;
  std::size_t offset = 0;

  bool is_id() const { return kind == Kind::word || kind == Kind::string; }
  bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
  /// Keywords are unquoted, in any letter case.
  bool is_keyword(std::string_view keyword) const;
};

/// Cuts DOT into tokens, which last as long as it and the text do.
class DotTokens {
 public:
  explicit DotTokens(std::string_view text) : text_(text), rest_(without_bom(text)) { take(); }

  const DotToken& peek() const { return next_; }
  DotToken take();
  /// Takes the next token if it is that symbol.
  bool accept(std::string_view symbol);

 private:
  void skip_blanks_and_comments();
  std::string_view cut(std::size_t length);
  void read_quoted();
  void read_html();

  std::string_view text_;
  std::string_view rest_;
  DotToken next_;
  std::deque<std::string> unescaped_;
};

}  // namespace cairnway::io
