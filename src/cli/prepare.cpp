#include "cli/prepare.hpp"

#include "cairnway/io/cairn.hpp"
#include "cairnway/io/file.hpp"
#include "cli/format.hpp"
#include "cli/invocation.hpp"

namespace cairnway::cli {
namespace {

Result<Status> prepare(Invocation& invocation) {
  const std::filesystem::path& out = invocation.out();
  // A mistyped folder should not come to light only after a long build.
  if (std::error_code unknown; !out.empty() && !std::filesystem::exists(out, unknown)) {
    CAIRNWAY_TRY(OutputFile::create(out));
  }
  const Result<Json> answer = invocation.ask();
  CAIRNWAY_TRY(answer);

  const std::string_view kind = (*answer)["index"].text().value_or("");
  const double bytes = (*answer)["index_bytes"].number().value_or(0);
  invocation.print_notes();
  invocation.print_fact("index",
                        kind == "search" ? "search (no index fits this map's budget)" : kind);
  invocation.print_fact("memory", bytes_text(static_cast<std::uint64_t>(bytes)));
  invocation.print_fact("time", time_text((*answer)["elapsed_us"].number().value_or(0)));
  if (out.empty()) {
    invocation.print_fact("not saved", "add --out FILE.cairn to keep the map and its index");
  } else {
    CAIRNWAY_TRY(save_cairn(invocation.file(), out));
    invocation.print_fact("wrote", out.string());
  }
  return invocation.status();
}

}  // namespace

void add_prepare_command(Program& program) {
  program.commands.push_back(
      {.name = "prepare",
       .summary = "Build a map's index, and save both in a file that opens at once",
       .examples = "cairnway prepare roads.gr --out roads.cairn\n"
                   "cairnway prepare arena.map --terrain S=8 --size 2 --out arena.cairn\n"
                   "cairnway prepare world.png --method hpa --out world.cairn",
       .arguments = {map_argument},
       .request = "prepare",
       .out = "Write the map and its index (.cairn) or the facts (.json)"});
  for (const MapKind kind : {MapKind::grid, MapKind::graph, MapKind::mesh}) {
    program.views.push_back({"prepare", kind, prepare, {".cairn"}});
  }
}

}  // namespace cairnway::cli
