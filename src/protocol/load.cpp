#include "protocol/load.hpp"

#include "cairnway/io/file.hpp"
#include "protocol/handler.hpp"
#include "protocol/read_options.hpp"

namespace cairnway {
namespace {

Result<> check_load_fields(const Request& request, std::vector<std::string_view> known) {
  known.insert(known.end(), {"type", "id", "map"});
  return check_members(request.json(), known);
}

Result<MapFile> read_named_file(const Request& request, const SessionOptions& options) {
  if (!options.allow_files) {
    return Error{"'file' is not allowed here: send the map itself"};
  }
  std::vector<std::string_view> known = {"file"};
  for (const Field& field : read_fields()) {
    known.push_back(field.name);
  }
  CAIRNWAY_TRY(check_load_fields(request, known));
  std::string path;
  CAIRNWAY_TRY(request.read("file", path));
  const auto how = read_options(request);
  CAIRNWAY_TRY(how);
  return load_map(path, *how, options.job);
}

Result<MapFile> read_map(const Request& request, const SessionOptions& options) {
  if (request.has("file")) {
    return read_named_file(request, options);
  }
  std::string choices;
  for (const InlineReader& reader : registry().inline_readers) {
    if (request.has(reader.fields.front())) {
      CAIRNWAY_TRY(check_load_fields(request, reader.fields));
      return reader.read(request, options.job);
    }
    choices += quote(reader.fields.front()) + ", ";
  }
  return Error{"'load' needs one of " + choices + "'file'"};
}

}  // namespace

Result<std::shared_ptr<OpenMap>> load_into(Session& session, const Request& request) {
  std::string name = stem_of(request["file"].text().value_or("map"));
  CAIRNWAY_TRY(request.read("map", name));
  auto file = read_map(request, session.options());
  CAIRNWAY_TRY(file);
  return session.add_map(std::move(name), std::move(*file));
}

void write_notes(const MapFile& file, JsonWriter& answer) {
  answer.key("notes").begin_list();
  for (const Note& note : file.notes) {
    answer.begin_object().field("topic", note.topic).field("text", note.text).end_object();
  }
  answer.end_list();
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
