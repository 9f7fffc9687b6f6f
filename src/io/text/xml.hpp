#pragma once

#include <memory>
#include <pugixml.hpp>
#include <string>
#include <string_view>

#include "cairnway/core/result.hpp"

namespace cairnway::io {

/// A parsed XML text, which it borrows. Entities other than XML's own are not expanded.
class XmlFile {
 public:
  /// Fails unless the outermost element is called `root`.
  static Result<XmlFile> parse(std::string_view text, std::string_view root);

  pugi::xml_node root() const { return document_->document_element(); }
  /// An error about the line on which an element begins.
  Error error(pugi::xml_node element, std::string_view cause) const;

 private:
  std::unique_ptr<pugi::xml_document> document_;
  std::string_view text_;
};

/// `text` with references such as `&amp;` and `&#252;` replaced by their characters.
std::string unescape_xml(std::string_view text);

}  // namespace cairnway::io
