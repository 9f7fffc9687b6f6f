// Runs a fuzz target without libFuzzer: on each file of a folder, whole and cut short.
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int count, char** words) {
  constexpr std::size_t cuts = 40;
  int seeds = 0;
  for (const auto& entry : std::filesystem::directory_iterator(count > 1 ? words[1] : ".")) {
    std::ifstream file(entry.path(), std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    for (std::size_t cut = 1; cut <= cuts; ++cut) {
      // A buffer of the exact size lets the sanitizers see a read past its end.
      const std::vector<std::uint8_t> input(bytes.data(), bytes.data() + bytes.size() * cut / cuts);
      LLVMFuzzerTestOneInput(input.data(), input.size());
    }
    ++seeds;
  }
  std::printf("replayed %d seeds\n", seeds);
  return seeds > 0 ? 0 : 1;
}
