#pragma once

/// Registers the function that runs the C++ examples of one page of the manual.
struct Page {
  Page(const char* name, int (*run)());
};
