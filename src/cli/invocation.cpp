#include "cli/invocation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "cairnway/draw/canvas.hpp"
#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/file.hpp"
#include "cairnway/io/text.hpp"
#include "protocol/handler.hpp"
#include "protocol/load.hpp"
#include "protocol/read_options.hpp"

namespace cairnway::cli {
namespace {

const View* find_view(std::string_view command, MapKind kind) {
  for (const View& view : program().views) {
    if (view.command == command && view.kind == kind) {
      return &view;
    }
  }
  return nullptr;
}

Error error_in(Json answer, Status status) {
  return {std::string(answer["message"].text().value_or(name_of(status))), status};
}

}  // namespace

Invocation::Invocation(const CommandLine& line, Console& console)
    : line_(line), console_(console) {}

Result<Status> Invocation::run() {
  CAIRNWAY_TRY(set_up());
  if (const auto path = options_["map"].text()) {
    CAIRNWAY_TRY(load(*path));
  }
  const auto request = gather(Purpose::request, request_parser_);
  CAIRNWAY_TRY(request);
  request_ = *request;
  return line_.command->run != nullptr ? line_.command->run(*this) : show();
}

const Graph* Invocation::graph_or_null() const {
  return map_ && file().kind() == MapKind::graph ? &file().graph().graph() : nullptr;
}

Result<Request> Invocation::gather(Purpose purpose, JsonParser& parser) const {
  JsonWriter object;
  object.begin_object();
  if (purpose == Purpose::request) {
    object.field("type", line_.command->request);
  }
  const Graph* const graph = purpose == Purpose::request ? graph_or_null() : nullptr;
  for (const Given& given : line_.given) {
    if (given.purpose == purpose) {
      CAIRNWAY_TRY(write_as_field(given, object, graph));
    }
  }
  const auto json = parser.parse(object.end_object().text());
  CAIRNWAY_TRY(json);
  return Request(*json);
}

Result<> Invocation::check_out_is_no_input() const {
  for (const Given& given : line_.given) {
    // `load` looks after the map's files.
    if (given.field.name == "out" || given.field.name == "map" ||
        given.purpose == Purpose::reading) {
      continue;
    }
    for (const std::string& value : given.values) {
      if (std::error_code missing; std::filesystem::equivalent(value, out_, missing)) {
        return file_error(out_, "--out would overwrite a file that is read; choose another name");
      }
    }
  }
  return {};
}

Result<> Invocation::set_up() {
  const auto options = gather(Purpose::command, options_parser_);
  CAIRNWAY_TRY(options);
  options_ = *options;

  wants_json_ = options_.has("json");
  out_ = options_["out"].text().value_or("");
  out_extension_ = lower_case(out_.extension().string());
  if (!out_.empty()) {
    CAIRNWAY_TRY(check_out_is_no_input());
  }
  const std::int64_t cores = std::max(1U, std::thread::hardware_concurrency());
  std::int64_t threads = cores;
  CAIRNWAY_TRY(options_.read("threads", threads));
  if (threads < 1) {
    return options_["threads"].mismatch("--threads", "at least 1");
  }
  threads_ = std::make_unique<ThreadPool>(static_cast<unsigned>(std::min(threads, cores)));
  SessionOptions session_options;
  session_options.job.executor = threads_.get();
  session_options.job.progress = [this](std::string_view stage, double fraction) {
    console_.show_progress(stage, fraction);
  };
  session_.emplace(std::move(session_options));
  return {};
}

MapFile& Invocation::file() const {
  return map_->file;
}

Result<> Invocation::refuse_grid_options() const {
  const auto on_grid = find_handler("path", MapKind::grid);
  const auto on_this = find_handler("path", file().kind());
  for (const Field& field : (*on_grid)->fields) {
    if (options_.has(field.name) &&
        std::ranges::count((*on_this)->fields, field.name, &Field::name) == 0) {
      return Error{quote(field.name) + " does not apply to a " +
                   std::string(name_of(file().kind()))};
    }
  }
  return {};
}

Result<> Invocation::load(const std::filesystem::path& path) {
  // `prepare` writes the whole map again, and so loses nothing.
  const bool rewrites_map = line_.command->name == "prepare" && out_extension_ == ".cairn";
  if (std::error_code missing; !rewrites_map && std::filesystem::equivalent(path, out_, missing)) {
    return file_error(out_, "--out would overwrite the map; choose another name");
  }
  JsonParser parser;
  const auto fields = gather(Purpose::reading, parser);
  CAIRNWAY_TRY(fields);
  const auto how = read_options(*fields);
  CAIRNWAY_TRY(how);
  auto loaded = line_.command->name == "info" ? load_map_to_describe(path, *how, job())
                                              : load_map(path, *how, job());
  CAIRNWAY_TRY(loaded);
  for (const std::string& other : loaded->other_files) {
    if (std::error_code missing; std::filesystem::equivalent(other, out_, missing)) {
      return file_error(out_, "--out would overwrite a file of the map; choose another name");
    }
  }
  return use_map(stem_of(path), std::move(*loaded));
}

MapFile Invocation::take_file() {
  return std::move(map_->file);
}

Result<> Invocation::check_no_map_options() const {
  for (const Given& given : line_.given) {
    if (given.purpose == Purpose::reading || given.purpose == Purpose::editing) {
      return Error{option_name(given.field.name) + " needs a MAP"};
    }
  }
  return {};
}

Result<> Invocation::use_map(std::string name, MapFile file) {
  map_ = session_->add_map(std::move(name), std::move(file));
  for (const Given& given : line_.given) {
    // A flag, such as --cells, only says how to read the edits.
    if (given.purpose == Purpose::editing && given.field.syntax != Syntax::flag) {
      CAIRNWAY_TRY(apply_edit(given));
    }
  }
  return {};
}

Result<> Invocation::apply_edit(const Given& given) {
  JsonWriter request;
  request.begin_object().field("type", "edit").field("map", map_->name);
  CAIRNWAY_TRY(write_as_field(given, request, graph_or_null()));
  for (const Given& other : line_.given) {
    if (other.field.name == "cells") {
      CAIRNWAY_TRY(write_as_field(other, request));
    }
  }
  JsonWriter answer;
  const Status status = session_->answer(request.end_object().text(), answer);
  if (status == Status::ok) {
    return {};
  }
  JsonParser parser;
  const auto refusal = parser.parse(answer.text());
  CAIRNWAY_TRY(refusal);
  return error_in(*refusal, status);
}

Result<Status> Invocation::show() {
  const Command& command = *line_.command;
  const MapKind kind = file().kind();
  const View* view = find_view(command.name, kind);
  const bool has_request = !command.request.empty();
  if (has_request) {
    const auto handler = find_handler(command.request, kind);
    CAIRNWAY_TRY(handler);
    CAIRNWAY_TRY(check_fields(request_.json(), **handler));
  }
  if (view == nullptr) {
    return Error{fmt::format("'{}' does not apply to a {}", command.name, name_of(kind))};
  }
  std::vector<std::string_view> extensions = view->extensions;
  if (has_request) {
    extensions.emplace_back(".json");
  }
  CAIRNWAY_TRY(check_out(extensions));
  if (!has_request) {
    return show(*view);
  }
  const bool only_json = out_extension_ == ".json" || (wants_json_ && out_.empty());
  if (!only_json) {
    auto shown = show(*view);
    if (!shown || !wants_json_) {
      return shown;
    }
  }
  return give_answer();
}

Result<Status> Invocation::show(const View& view) {
  auto shown = view.show(*this);
  if (shown) {
    print_notes();
  }
  return shown;
}

void Invocation::send() {
  if (!status_) {
    status_ = session_->answer(request_.json(), answer_);
  }
}

Result<Json> Invocation::ask() {
  send();
  auto answer = answer_parser_.parse(answer_.text());
  if (answer && is_bad_input(*status_)) {
    return error_in(*answer, *status_);
  }
  return answer;
}

Result<Status> Invocation::give_answer() {
  send();
  if (is_bad_input(*status_)) {
    return ask().error();
  }
  print_fact("status", name_of(*status_));
  // What the reader assumed belongs with every answer; that of `info` has it already.
  if (map_ && !file().notes.empty() && line_.command->request != "info") {
    write_notes(file(), answer_.reopen_object());
    answer_.end_object();
  }
  CAIRNWAY_TRY(give_json(answer_.text()));
  return *status_;
}

void Invocation::print(std::string_view text) {
  if (!wants_json_) {
    console_.write(text);
  }
}

void Invocation::print_fact(std::string_view name, std::string_view value) {
  print(fmt::format("{:<11} {}\n", printable(name), printable(value)));
}

void Invocation::print_notes() {
  if (std::exchange(has_printed_notes_, true)) {
    return;
  }
  for (const Note& note : file().notes) {
    print_fact(note.topic, note.text);
  }
}

Result<> Invocation::give_json(std::string_view json) {
  if (out_extension_ == ".json") {
    CAIRNWAY_TRY(save([&](OutputFile& file) {
      const Result<> written = file.write(json);
      return written ? file.write("\n") : written;
    }));
  }
  if (wants_json_) {
    console_.write(json);
    console_.write("\n");
  }
  return {};
}

Result<> Invocation::check_out(std::span<const std::string_view> extensions) const {
  if (!options_.has("out") ||
      std::find(extensions.begin(), extensions.end(), out_extension_) != extensions.end()) {
    return {};
  }
  std::string choices;
  for (const std::string_view extension : extensions) {
    choices.append(choices.empty() ? "" : ", ").append(extension);
  }
  return Error{fmt::format("--out {} must end in one of {}", quote(out_.string()), choices)};
}

Result<> Invocation::save(FunctionRef<Result<>(OutputFile&)> write) {
  auto file = OutputFile::create(out_);
  CAIRNWAY_TRY(file);
  CAIRNWAY_TRY(write(*file));
  CAIRNWAY_TRY(file->commit());
  print_fact("wrote", out_.string());
  return {};
}

Result<> Invocation::save(std::string_view bytes) {
  return save([&](OutputFile& file) { return file.write(bytes); });
}

Result<> Invocation::save(const Canvas& picture) {
  const auto bytes = out_extension_ == ".svg" ? picture.svg() : picture.png();
  CAIRNWAY_TRY(bytes);
  return save(*bytes);
}

}  // namespace cairnway::cli
