#include "io/text/xml.hpp"

#include "cairnway/io/json.hpp"
#include "io/text/scanning.hpp"

namespace cairnway::io {
namespace {

struct DepthCheck : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node& /*node*/) override {
    return static_cast<std::size_t>(depth()) <= max_json_depth;
  }
};

}  // namespace

Result<XmlFile> XmlFile::parse(std::string_view text, std::string_view root) {
  XmlFile file;
  file.document_ = std::make_unique<pugi::xml_document>();
  file.text_ = text;
  const auto parsed = file.document_->load_buffer(text.data(), text.size(),
                                                  pugi::parse_default | pugi::parse_embed_pcdata);
  if (!parsed) {
    return error_at_line(line_at_offset(text, parsed.offset),
                         "this is not valid XML: " + lower_case(parsed.description()));
  }
  if (DepthCheck check; !file.document_->traverse(check)) {
    return Error{"the XML is nested more than " + std::to_string(max_json_depth) + " deep"};
  }
  if (file.root().name() != root) {
    return file.error(file.root(),
                      "expected the element " + quote(root) + ", not " + quote(file.root().name()));
  }
  return file;
}

Error XmlFile::error(pugi::xml_node element, std::string_view cause) const {
  return error_at_line(line_at_offset(text_, element.offset_debug()), cause);
}

std::string unescape_xml(std::string_view text) {
  pugi::xml_document document;
  const std::string element = "<a b=\"" + std::string(text) + "\"/>";
  return document.load_buffer(element.data(), element.size(), pugi::parse_escapes)
             ? document.first_child().first_attribute().value()
             : std::string(text);
}

}  // namespace cairnway::io
