# Writes OUTPUT, a C++ source in which cairnway::FUNCTION() returns the bytes of the file INPUT.
file(READ ${INPUT} digits HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
file(WRITE ${OUTPUT} "#include <span>
namespace cairnway {
std::span<const unsigned char> ${FUNCTION}() {
  static const unsigned char bytes[] = {${bytes}};
  return bytes;
}
}
")
