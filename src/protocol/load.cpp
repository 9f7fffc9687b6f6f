#include "protocol/load.hpp"

#include "cairnway/io/cairn.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/load_map.hpp"
#include "protocol/answering.hpp"
#include "protocol/read_options.hpp"

namespace cairnway {
namespace {

constexpr Field file_source{"file", Syntax::text, "FILE", "The map's file"};
constexpr Field copy_source{"copy", Syntax::text, "NAME", "A loaded map to copy"};
constexpr Field replace_flag{"replace", Syntax::flag, "",
                             "False leaves a map of that name as it is, and describes it"};

Result<> check_load_fields(const Request& request, const SessionOptions& options) {
  if (request.has(file_source.name) && !options.allow_files) {
    return Error{"'file' is not allowed here: send the map itself"};
  }
  std::string choices;
  for (const std::vector<Field>& source : load_sources(options)) {
    if (request.has(source.front().name)) {
      return check_own_fields(request.json(), source);
    }
    choices.append(choices.empty() ? "" : ", ").append(quote(source.front().name));
  }
  return Error{"'load' needs one of " + choices};
}

}  // namespace

std::vector<std::vector<Field>> load_sources(const SessionOptions& options) {
  std::vector<std::vector<Field>> sources;
  sources.reserve(registry().inline_readers.size());
  for (const InlineReader& reader : registry().inline_readers) {
    sources.push_back(reader.fields);
  }
  if (options.allow_files) {
    sources.push_back(joined({{file_source}, {read_fields().begin(), read_fields().end()}}));
  }
  sources.push_back({copy_source});
  for (std::vector<Field>& source : sources) {
    source.push_back(replace_flag);
  }
  return sources;
}

Result<LoadOrder> read_load_order(const Request& request, const SessionOptions& options) {
  CAIRNWAY_TRY(check_load_fields(request, options));
  LoadOrder order{stem_of(request[file_source.name].text().value_or("map"))};
  CAIRNWAY_TRY(request.read("map", order.name));
  CAIRNWAY_TRY(request.read(replace_flag.name, order.replaces));
  CAIRNWAY_TRY(request.read(copy_source.name, order.copy));
  return order;
}

Result<MapFile> read_map(const Request& request, const SessionOptions& options) {
  for (const InlineReader& reader : registry().inline_readers) {
    if (request.has(reader.fields.front().name)) {
      return reader.read(request, options);
    }
  }
  std::string path;
  CAIRNWAY_TRY(request.read(file_source.name, path));
  auto how = read_options(request);
  CAIRNWAY_TRY(how);
  how->limits = options.limits;
  return load_map(path, *how, options.job);
}

Result<MapFile> copy_of(const MapFile& file) {
  const auto bytes = cairn_bytes(file);
  CAIRNWAY_TRY(bytes);
  auto copy = parse_map(*bytes, "copy.cairn");
  if (copy) {
    copy->format = file.format;
  }
  return copy;
}

void write_note_list(const MapFile& file, JsonWriter& answer) {
  answer.begin_list();
  for (const Note& note : file.notes) {
    answer.begin_object().field("topic", note.topic).field("text", note.text).end_object();
  }
  answer.end_list();
}

void write_notes(const MapFile& file, JsonWriter& answer) {
  write_note_list(file, answer.key("notes"));
}

void write_file_info(const OpenMap& map, JsonWriter& answer) {
  const MapFile& file = map.file;
  answer.field("map", map.name).field("kind", name_of(file.kind()));
  if (!file.format.empty()) {
    answer.field("format", file.format);
  }
  if (file.frame) {
    answer.key("frame").begin_object().field("unit", file.frame->unit);
    answer.field("origin", file.frame->to_file({})).field("step", file.frame->step);
    if (!file.frame->projection.empty()) {
      answer.field("projection", file.frame->projection);
    }
    answer.end_object();
  }
  if (!file.notes.empty()) {
    write_notes(file, answer);
  }
  if (!file.places.empty()) {
    answer.key("places").begin_list();
    for (const NamedPlace& place : file.places) {
      const Point point = file.frame ? file.frame->to_file(place.point) : place.point;
      answer.begin_object().field("name", place.name).field("point", point).end_object();
    }
    answer.end_list();
  }
}

}  // namespace cairnway
