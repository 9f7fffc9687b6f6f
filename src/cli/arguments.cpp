// The only file that includes CLI11, which is slow to compile.
#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <optional>

#include "cairnway/io/text.hpp"
#include "protocol/read_options.hpp"

namespace cairnway::cli {
namespace {

constexpr Field json_option{"json", Syntax::flag, "", "Print the answer as JSON"};
constexpr Field threads_option{"threads", Syntax::number, "N", "The most threads to use"};
constexpr std::size_t help_column = 30;
constexpr std::size_t help_width = 100;

/// Breaks a description into lines that fit beside the option's name.
std::string wrapped(std::string_view help) {
  std::string text;
  std::size_t column = help_column;
  for (const std::string_view word : words_of(help)) {
    if (!text.empty()) {
      const bool fits = column + word.size() < help_width;
      text += fits ? ' ' : '\n';
      column = fits ? column + 1 : help_column;
    }
    text += word;
    column += word.size();
  }
  return text;
}

std::string examples_text(std::string_view examples) {
  std::string text = "Examples:";
  for (const std::string_view line : split(examples, '\n')) {
    text.append("\n  ").append(line);
  }
  return text;
}

/// One command's arguments and options, declared to CLI11.
class CommandParser {
 public:
  CommandParser(CLI::App& app, const Command& command, std::vector<std::string> words)
      : command_(command), app_(app), words_(std::move(words)) {
    app_.allow_extras()->footer(examples_text(command.examples));
    const std::vector<Field> fields = request_fields(command.request);
    for (const Argument& argument : command.arguments) {
      add_argument(argument, fields);
    }
    for (const Field& field : fields) {
      add_option(field, Purpose::request, "Options");
    }
    for (const Field& field : command.options) {
      add_option(field, Purpose::command, "Options");
    }
    if (!command.out.empty()) {
      add_option({"out", Syntax::text, "FILE", command.out}, Purpose::command, "Output");
    }
    add_option(json_option, Purpose::command, "Output");
    add_option(threads_option, Purpose::command, "Options");
    if (find("map") != nullptr) {
      for (const Field& field : read_fields()) {
        add_option(field, Purpose::reading, "Reading the map");
      }
      for (const Field& field : request_fields("edit")) {
        add_option(field, Purpose::editing, "Editing the map first (its file is not changed)");
      }
    }
  }

  Result<CommandLine> result() const {
    CAIRNWAY_TRY(check_nothing_left());
    CommandLine line{&command_};
    for (const Declared& declared : declared_) {
      if (declared.option != nullptr && declared.option->count() > 0) {
        line.given.push_back({declared.field, declared.purpose, declared.option->results()});
      } else if (declared.required) {
        return Error{std::string(declared.field.value_name) + " is missing; see 'cairnway " +
                     std::string(command_.name) + " --help'"};
      }
    }
    return line;
  }

 private:
  struct Declared {
    Field field;
    Purpose purpose;
    /// Null for one that the words do not mention.
    const CLI::Option* option;
    bool required = false;
  };

  const Declared* find(std::string_view name) const {
    const auto found = std::find_if(declared_.begin(), declared_.end(),
                                    [&](const Declared& one) { return one.field.name == name; });
    return found == declared_.end() ? nullptr : &*found;
  }

  /// CLI11 compares each new option with all before it, which took a sixth of a short run.
  bool is_needed(const std::string& name) const {
    for (const std::string& word : words_) {
      if (word.starts_with(name) || word.starts_with("-h") || word.starts_with("--help")) {
        return true;
      }
    }
    return false;
  }

  void add_argument(const Argument& argument, const std::vector<Field>& fields) {
    const Field& field = argument.field;
    const bool is_sent = std::any_of(fields.begin(), fields.end(),
                                     [&](const Field& other) { return other.name == field.name; });
    // An argument that is a field of the request can be given as an option too.
    const std::string names =
        std::string(field.value_name) + (is_sent ? "," + option_name(field.name) : "");
    CLI::Option* option = app_.add_option(names)->description(wrapped(field.help));
    if (field.syntax == Syntax::texts) {
      option->expected(1, -1)->allow_extra_args();
    }
    declared_.push_back(
        {field, is_sent ? Purpose::request : Purpose::command, option, argument.required});
  }

  void add_option(const Field& field, Purpose purpose, const std::string& group) {
    if (find(field.name) != nullptr) {
      return;
    }
    const std::string name = option_name(field.name);
    if (!is_needed(name)) {
      declared_.push_back({field, purpose, nullptr});
      return;
    }
    CLI::Option* option = field.syntax == Syntax::flag
                              ? app_.add_flag(name)->disable_flag_override()
                              : app_.add_option(name)->type_name(std::string(field.value_name));
    option->description(wrapped(field.help))->group(group)->take_all();
    declared_.push_back({field, purpose, option});
  }

  Result<> check_nothing_left() const {
    for (const std::string& word : app_.remaining()) {
      if (word == "--") {
        continue;
      }
      if (!word.starts_with("--")) {
        return Error{"unexpected argument " + quote(word)};
      }
      std::vector<std::string> names;
      for (const Declared& declared : declared_) {
        if (declared.option == nullptr || declared.option->nonpositional()) {
          names.push_back(option_name(declared.field.name));
        }
      }
      const std::vector<std::string_view> candidates(names.begin(), names.end());
      return Error{unknown_name_message("option", split(word, '=').front(), candidates)};
    }
    return {};
  }

  const Command& command_;
  CLI::App& app_;
  std::vector<std::string> words_;
  std::vector<Declared> declared_;
};

bool is_general_option(std::string_view word) {
  return word == "-h" || word == "--help" || word == "--version";
}

Error unknown_command(const std::string& word) {
  std::vector<std::string_view> names;
  for (const Command& command : program().commands) {
    names.push_back(command.name);
  }
  return {unknown_name_message("command", word, names)};
}

}  // namespace

Result<CommandLine> parse_command_line(std::vector<std::string> words) {
  CLI::App app("Cairnway finds paths on grids, graphs and navigation meshes.", "cairnway");
  app.set_version_flag("--version", "cairnway " CAIRNWAY_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(help_column);
  app.get_formatter()->label("Positionals", "Arguments");
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.footer(
      examples_text("cairnway path arena.map 3,4 40,41 --out route.png\n"
                    "cairnway compare arena.map 3,4 40,41\ncairnway path --help"));
  // Declaring options is slow, so only the command that is named gets its own.
  std::optional<CommandParser> parser;
  for (const Command& command : program().commands) {
    CLI::App* subcommand =
        app.add_subcommand(std::string(command.name), std::string(command.summary));
    subcommand->group("Commands");
    if (!words.empty() && words.front() == command.name) {
      parser.emplace(*subcommand, command, words);
    }
  }
  if (!parser && !words.empty() && !is_general_option(words.front())) {
    return unknown_command(words.front());
  }
  for (std::string& word : words) {
    // CLI11 takes -3,4 for a value but -.5,4 for an option.
    if (word.starts_with("-.")) {
      word.insert(1, "0");
    }
  }
  std::reverse(words.begin(), words.end());
  try {
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    return CommandLine{.text = app.help()};
  } catch (const CLI::CallForVersion&) {
    return CommandLine{.text = app.version() + "\n"};
  } catch (const CLI::ParseError& error) {
    return Error{printable(error.what())};
  }
  return parser ? parser->result() : CommandLine{.text = app.help()};
}

}  // namespace cairnway::cli
