#include <cairnway/engine/grid_map.hpp>

int main() {
  const cairnway::GridMap map(*cairnway::Grid::from_rows({".#.", ".#.", "..."}));
  return map.find_path({0, 0}, {2, 0}).cost == 6 ? 0 : 1;
}
