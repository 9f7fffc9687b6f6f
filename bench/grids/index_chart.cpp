#include "grids/index_chart.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "cairnway/draw/canvas.hpp"
#include "cairnway/io/file.hpp"

namespace cairnway::bench {
namespace {

constexpr Point panel_size = {400, 320};
constexpr TextStyle tick_style = {.size = 12, .colour = colours::faint_ink, .align = Align::centre};
constexpr Style grid_style = {.stroke = colours::outline, .width = 0.5};

/// One figure of each method, on a logarithmic scale that ends at powers of ten.
struct Axis {
  std::string_view title;
  std::vector<double> values;
  int lowest = 0;
  int highest = 0;

  Axis(std::string_view axis_title, std::span<const ChartedMethod> methods,
       double GridTiming::* figure, double unit)
      : title(axis_title) {
    for (const ChartedMethod& method : methods) {
      std::vector<double> on_each_map;
      on_each_map.reserve(method.timings.size());
      for (const GridTiming& timing : method.timings) {
        on_each_map.push_back(timing.*figure / unit);
      }
      values.push_back(geometric_mean(on_each_map));
    }
    lowest = static_cast<int>(std::floor(std::log10(std::ranges::min(values))));
    highest = static_cast<int>(std::floor(std::log10(std::ranges::max(values)))) + 1;
  }

  double fraction_at(double power) const { return (power - lowest) / (highest - lowest); }
  double fraction_of(std::size_t method) const { return fraction_at(std::log10(values[method])); }
};

std::string power_text(int power) {
  return power < 0 ? "0." + std::string(-power - 1, '0') + "1" : "1" + std::string(power, '0');
}

void draw_panel(Canvas& canvas, Point corner, const Axis& across, const Axis& up,
                std::span<const ChartedMethod> methods) {
  const auto at = [&](double x, double y) {
    return corner + Point{x * panel_size.x, (1 - y) * panel_size.y};
  };
  for (int power = across.lowest; power <= across.highest; ++power) {
    const double x = across.fraction_at(power);
    canvas.line({at(x, 0), at(x, 1)}, grid_style);
    canvas.text(at(x, 0) + Point{0, 14}, power_text(power), tick_style);
  }
  for (int power = up.lowest; power <= up.highest; ++power) {
    const double y = up.fraction_at(power);
    canvas.line({at(0, y), at(1, y)}, grid_style);
    canvas.text(at(0, y) - Point{18, 0}, power_text(power), tick_style);
  }
  canvas.text(at(0.5, 0) + Point{0, 38}, across.title, {.align = Align::centre});
  canvas.text(at(0, 1) - Point{28, 22}, up.title);
  for (std::size_t method = 0; method < methods.size(); ++method) {
    const bool is_ours = methods[method].is_ours;
    const Colour colour = is_ours ? colours::route : colours::start;
    const Point dot = at(across.fraction_of(method), up.fraction_of(method));
    canvas.circle(dot, 6, {.fill = colour});
    const bool is_near_ticks = across.fraction_of(method) < 0.2;
    canvas.text(dot + Point{is_near_ticks ? -6.0 : 0.0, is_ours ? 17.0 : -17.0},
                methods[method].name,
                {.size = 13,
                 .colour = colour,
                 .align = is_near_ticks ? Align::left : Align::centre,
                 .bold = is_ours,
                 .halo = colours::paper});
  }
}

}  // namespace

void write_index_chart(std::span<const ChartedMethod> methods, const std::filesystem::path& file) {
  const Axis query("microseconds a query", methods, &GridTiming::mean_us, 1);
  const Axis build("seconds to build", methods, &GridTiming::prepare_s, 1);
  const Axis memory("megabytes", methods, &GridTiming::index_bytes, 1e6);
  Canvas canvas(980, 460);
  canvas.text({32, 24}, "Exact paths on game maps: lower and further left is better",
              {.size = 16, .bold = true});
  draw_panel(canvas, {60, 80}, build, query, methods);
  draw_panel(canvas, {540, 80}, memory, query, methods);
  const Result<std::string> svg = canvas.svg();
  const Result<> written = svg ? write_file(file, *svg) : svg.error();
  std::printf("\nChart: %s\n", written ? file.string().c_str() : written.error().message.c_str());
}

}  // namespace cairnway::bench
