#include "tables.hpp"

int main(int count, char** words) {
  using namespace cairnway::bench;
  const Arguments arguments = parse_arguments(count, words);
  if (arguments.wants("open")) {
    print_open_ground(arguments);
  }
  if (arguments.wants("scaling")) {
    print_scaling();
  }
  if (arguments.wants("arrivals")) {
    print_arrivals();
  }
  print_real_maps(arguments);
}
