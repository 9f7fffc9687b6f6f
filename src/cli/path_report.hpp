#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/core/method.hpp"
#include "cairnway/draw/figure.hpp"
#include "cli/invocation.hpp"

// What the views of grids and of meshes both show.
namespace cairnway::cli {

/// `text_of` each of `count` points, between spaces, with the middle left out if there are many.
std::string abridged_points(std::size_t count, FunctionRef<std::string(std::size_t)> text_of);

/// "jps (optimal)".
std::string method_text(Method method, bool optimal);

/// The line under a picture's title: "partial, cost 12, astar, 340 expanded".
std::string path_subtitle(Status status, std::optional<double> cost, Method method,
                          std::uint64_t expanded);

/// Writes the figure for `--out`, under the map's name and a title.
Result<> save_figure(Invocation& invocation, Figure figure, std::string_view title,
                     std::string subtitle);

}  // namespace cairnway::cli
