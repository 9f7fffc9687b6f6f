# Writes OUTPUT, a C++ source that defines server/embedded_files.hpp for the list FILES, whose paths
# are relative to the current folder.
set(arrays "")
set(entries "")
set(count 0)
foreach(path IN LISTS FILES)
  file(READ ${path} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  # The last zero lets a file be empty.
  string(APPEND arrays "const unsigned char file_${count}[] = {${bytes}0};\n")
  string(APPEND entries "{\"${path}\", {file_${count}, sizeof file_${count} - 1}},\n")
  math(EXPR count "${count} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"server/embedded_files.hpp\"
namespace cairnway::server {
namespace {
${arrays}
constexpr EmbeddedFile files[] = {${entries}};
}
std::span<const EmbeddedFile> embedded_files() { return files; }
}
")
