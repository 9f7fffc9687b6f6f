// Runs the C++ examples of the page that its argument names.
#include <map>
#include <string>

#include "page.hpp"

namespace {

std::map<std::string, int (*)()>& pages() {
  static std::map<std::string, int (*)()> registered;
  return registered;
}

}  // namespace

Page::Page(const char* name, int (*run)()) {
  pages()[name] = run;
}

int main(int count, char** words) {
  return count == 2 ? pages().at(words[1])() : 2;
}
