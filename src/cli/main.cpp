#include "cli/invocation.hpp"

int main(int count, char** words) {
  cairnway::cli::Console console(stdin, stdout, stderr);
  return cairnway::cli::run_program({words + 1, words + count}, console);
}
