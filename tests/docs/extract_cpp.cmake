# Writes OUTPUT, a source that registers the C++ examples of the Markdown file PAGE under NAME.
cmake_minimum_required(VERSION 3.22)
file(READ ${PAGE} rest)
set(includes "")
set(declarations "")
set(statements "")
set(closers "")
set(line 1)
set(programs 0)

# Moves the first `count` characters of `rest` into `taken`, and counts their lines.
macro(take count)
  string(SUBSTRING "${rest}" 0 ${count} taken)
  string(SUBSTRING "${rest}" ${count} -1 rest)
  string(REGEX REPLACE "[^\n]" "" breaks "${taken}")
  string(LENGTH "${breaks}" break_count)
  math(EXPR line "${line} + ${break_count}")
endmacro()

while(rest MATCHES "\n```cpp( declarations)?\n")
  set(fence "${CMAKE_MATCH_0}")
  string(FIND "${rest}" "${fence}" start)
  string(LENGTH "${fence}" fence_length)
  math(EXPR start "${start} + ${fence_length}")
  take(${start})
  set(origin "#line ${line} \"${PAGE}\"\n")
  string(FIND "${rest}" "\n```" end)
  take(${end})

  string(REGEX MATCHALL "#include [<\"][^>\"]*[>\"]" found "${taken}")
  list(APPEND includes ${found})
  string(REGEX REPLACE "#include [<\"][^>\"]*[>\"]" "" code "${origin}${taken}\n")
  if(code MATCHES "int main\\(\\)")
    math(EXPR programs "${programs} + 1")
    string(REGEX REPLACE "int main\\(\\)(.*)}" "int run()\\1 return 0; }" code "${code}")
    string(APPEND declarations "namespace program_${programs} {\n${code}}\n")
    string(APPEND statements "if (program_${programs}::run() != 0) return 1;\n")
  elseif(fence MATCHES "declarations")
    string(APPEND declarations "${code}")
  else()
    # Each example opens a scope, so that it sees earlier variables and may reuse their names.
    string(APPEND statements "{\n${code}")
    string(APPEND closers "}")
  endif()
endwhile()

list(JOIN includes "\n" includes)
file(WRITE ${OUTPUT} "#include \"page.hpp\"
${includes}
namespace page_${NAME} {
${declarations}
int run_examples() {
${statements}${closers}
return 0;
}
const Page page(\"${NAME}\", run_examples);
}
")
