#include <cairnway/draw/canvas.hpp>
#include <cairnway/protocol/session.hpp>

int main() {
  cairnway::Session session;
  const std::string answer = session.answer(R"({"type": "load", "grid": ["..."]})");
  const bool loaded = answer.find(R"("width":3)") != std::string::npos;
  return loaded && cairnway::Canvas(2, 2).png() ? 0 : 1;
}
