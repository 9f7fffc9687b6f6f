#include "server/maps/store.hpp"

#include <sqlite3.h>

#include <initializer_list>
#include <system_error>
#include <variant>

#include "cairnway/core/function_ref.hpp"
#include "cairnway/io/file.hpp"

namespace cairnway::server {
namespace {

constexpr const char* database_name = "cairnway.sqlite";
/// "Cway", which marks the database as ours.
constexpr int application_id = 0x43776179;
constexpr int schema_version = 1;
/// A snapshot is cut into rows, since SQLite holds at most a gigabyte in one.
constexpr std::size_t part_bytes = std::size_t{16} << 20;

using Parameter = std::variant<std::string_view, std::int64_t>;
using RowReader = FunctionRef<void(sqlite3_stmt*)>;

std::string_view bytes_at(sqlite3_stmt* row, int column) {
  const auto* const bytes = static_cast<const char*>(sqlite3_column_blob(row, column));
  return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(row, column))};
}

int bind_parameter(sqlite3_stmt* statement, int position, const Parameter& parameter) {
  if (const auto* const bytes = std::get_if<std::string_view>(&parameter)) {
    return sqlite3_bind_blob64(statement, position, bytes->data(), bytes->size(), SQLITE_STATIC);
  }
  return sqlite3_bind_int64(statement, position, std::get<std::int64_t>(parameter));
}

Result<> query(sqlite3* database, const std::string& sql,
               std::initializer_list<Parameter> parameters, RowReader read_row) {
  sqlite3_stmt* statement = nullptr;
  int code = sqlite3_prepare_v2(database, sql.c_str(), -1, &statement, nullptr);
  const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
  int position = 0;
  for (const Parameter& parameter : parameters) {
    code = code == SQLITE_OK ? bind_parameter(statement, ++position, parameter) : code;
  }
  while (code == SQLITE_OK || code == SQLITE_ROW) {
    code = sqlite3_step(statement);
    if (code == SQLITE_ROW) {
      read_row(statement);
    }
  }
  if (code == SQLITE_BUSY) {
    return Error{"another server is using it"};
  }
  return code == SQLITE_DONE ? Result<>() : Error{sqlite3_errmsg(database)};
}

Result<> execute(sqlite3* database, const std::string& sql,
                 std::initializer_list<Parameter> parameters = {}) {
  return query(database, sql, parameters, [](sqlite3_stmt* /*row*/) {});
}

Result<> in_transaction(sqlite3* database, FunctionRef<Result<>()> change) {
  // After some errors SQLite has rolled back already, and after a commit this does nothing. If it
  // fails for lack of memory, so does the next BEGIN, which then rolls back in its turn.
  const auto roll_back = [](sqlite3* open) {
    sqlite3_exec(open, "ROLLBACK", nullptr, nullptr, nullptr);
  };
  const std::unique_ptr<sqlite3, decltype(roll_back)> unless_committed(database, roll_back);
  CAIRNWAY_TRY(execute(database, "BEGIN EXCLUSIVE"));
  CAIRNWAY_TRY(change());
  return execute(database, "COMMIT");
}

Result<> create_tables(sqlite3* database) {
  CAIRNWAY_TRY(execute(database,
                       "CREATE TABLE maps (name BLOB PRIMARY KEY, format BLOB, origin BLOB, "
                       "file_revision INTEGER, revision INTEGER)"));
  CAIRNWAY_TRY(execute(database, "CREATE TABLE parts (id INTEGER PRIMARY KEY, name, content)"));
  CAIRNWAY_TRY(execute(database, "CREATE TABLE log (id INTEGER PRIMARY KEY, name, request)"));
  CAIRNWAY_TRY(execute(database, "PRAGMA application_id = " + std::to_string(application_id)));
  return execute(database, "PRAGMA user_version = " + std::to_string(schema_version));
}

/// Makes the tables of an empty database, and refuses one that holds something else.
Result<> check_tables(sqlite3* database) {
  int owner = 0;
  int version = 0;
  int tables = 0;
  CAIRNWAY_TRY(query(database,
                     "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                     "FROM pragma_application_id, pragma_user_version",
                     {}, [&](sqlite3_stmt* row) {
                       owner = sqlite3_column_int(row, 0);
                       version = sqlite3_column_int(row, 1);
                       tables = sqlite3_column_int(row, 2);
                     }));
  if (owner == 0 && tables == 0) {
    return create_tables(database);
  }
  if (owner != application_id) {
    return Error{"it is another program's database"};
  }
  return version == schema_version ? Result<>() : Error{"a later version of Cairnway wrote it"};
}

Result<> delete_rows(sqlite3* database, const std::string& name) {
  for (const std::string table : {"maps", "parts", "log"}) {
    CAIRNWAY_TRY(execute(database, "DELETE FROM " + table + " WHERE name = ?", {name}));
  }
  return {};
}

}  // namespace

Result<std::unique_ptr<Store>> Store::open(const std::filesystem::path& folder) {
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure) {
    return file_error(folder, "cannot make the data folder: " + failure.message());
  }
  // SQLite would take a relative path that begins with "file:" for an address with options.
  const std::filesystem::path path = std::filesystem::absolute(folder / database_name, failure);
  sqlite3* database = nullptr;
  const int code = sqlite3_open(reinterpret_cast<const char*>(path.u8string().c_str()), &database);
  auto store = std::make_unique<Store>(database);
  const Result<> ready = code == SQLITE_OK ? store->set_up() : Error{sqlite3_errstr(code)};
  if (!ready) {
    return file_error(folder / database_name, ready.error().message);
  }
  return store;
}

Store::~Store() {
  sqlite3_close(database_);
}

Result<> Store::set_up() {
  // In this mode the first transaction takes a lock that lasts as long as the process does.
  CAIRNWAY_TRY(execute(database_, "PRAGMA locking_mode = EXCLUSIVE"));
  CAIRNWAY_TRY(execute(database_, "PRAGMA synchronous = FULL"));
  CAIRNWAY_TRY(in_transaction(database_, [this] { return check_tables(database_); }));
  CAIRNWAY_TRY(execute(database_, "PRAGMA journal_mode = WAL"));
  return execute(database_, "PRAGMA journal_size_limit = 8388608");
}

Result<std::vector<std::string>> Store::names() {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> names;
  CAIRNWAY_TRY(query(database_, "SELECT name FROM maps", {},
                     [&](sqlite3_stmt* row) { names.emplace_back(bytes_at(row, 0)); }));
  return names;
}

Result<SavedMap> Store::read(const std::string& name) {
  const std::lock_guard lock(mutex_);
  SavedMap saved{{name}};
  Snapshot& snapshot = saved.snapshot;
  CAIRNWAY_TRY(query(database_,
                     "SELECT format, origin, file_revision, revision FROM maps WHERE name = ?",
                     {name}, [&](sqlite3_stmt* row) {
                       snapshot.format = bytes_at(row, 0);
                       snapshot.origin = bytes_at(row, 1);
                       snapshot.file_revision = sqlite3_column_int64(row, 2);
                       snapshot.revision = sqlite3_column_int64(row, 3);
                     }));
  CAIRNWAY_TRY(query(database_, "SELECT content FROM parts WHERE name = ? ORDER BY id", {name},
                     [&](sqlite3_stmt* row) { snapshot.content += bytes_at(row, 0); }));
  CAIRNWAY_TRY(query(database_, "SELECT request FROM log WHERE name = ? ORDER BY id", {name},
                     [&](sqlite3_stmt* row) { saved.log.emplace_back(bytes_at(row, 0)); }));
  return saved;
}

Result<> Store::save(const Snapshot& snapshot) {
  const std::lock_guard lock(mutex_);
  return in_transaction(database_, [&]() -> Result<> {
    CAIRNWAY_TRY(delete_rows(database_, snapshot.name));
    const std::string_view content = snapshot.content;
    for (std::size_t start = 0; start < content.size(); start += part_bytes) {
      CAIRNWAY_TRY(execute(database_, "INSERT INTO parts (name, content) VALUES (?, ?)",
                           {snapshot.name, content.substr(start, part_bytes)}));
    }
    return execute(database_, "INSERT INTO maps VALUES (?, ?, ?, ?, ?)",
                   {snapshot.name, snapshot.format, snapshot.origin, snapshot.file_revision,
                    snapshot.revision});
  });
}

Result<> Store::append(const std::string& name, std::string_view request) {
  const std::lock_guard lock(mutex_);
  return in_transaction(database_, [&] {
    return execute(database_, "INSERT INTO log (name, request) VALUES (?, ?)", {name, request});
  });
}

Result<> Store::remove(const std::string& name) {
  const std::lock_guard lock(mutex_);
  return in_transaction(database_, [&] { return delete_rows(database_, name); });
}

}  // namespace cairnway::server
