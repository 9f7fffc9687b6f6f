#include "cli/path_report.hpp"

#include <fmt/core.h>

#include "cli/format.hpp"
#include "protocol/open_map.hpp"

namespace cairnway::cli {

std::string abridged_points(std::size_t count, FunctionRef<std::string(std::size_t)> text_of) {
  constexpr std::size_t at_each_end = 6;
  std::string text;
  for (std::size_t index = 0; index < count; ++index) {
    if (index < at_each_end || index + at_each_end >= count) {
      text += (index == 0 ? "" : " ") + text_of(index);
    } else if (index == at_each_end) {
      text += " ...";
    }
  }
  return text;
}

std::string method_text(Method method, bool optimal) {
  return fmt::format("{} ({})", name_of(method), optimal ? "optimal" : "not always optimal");
}

std::string path_subtitle(Status status, std::optional<double> cost, Method method,
                          std::uint64_t expanded) {
  std::string text = status == Status::ok ? "" : std::string(name_of(status)) + ", ";
  if (cost) {
    text += "cost " + cost_text(*cost) + ", ";
  }
  return text + fmt::format("{}, {} expanded", name_of(method), count_text(expanded));
}

Result<> save_figure(Invocation& invocation, Figure figure, std::string_view title,
                     std::string subtitle) {
  figure.title = invocation.open_map().name + (title.empty() ? "" : ": ") + std::string(title);
  figure.subtitle = std::move(subtitle);
  return invocation.save(compose(std::move(figure)));
}

}  // namespace cairnway::cli
