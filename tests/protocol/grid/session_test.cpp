#include <atomic>
#include <thread>

#include "protocol/grid/client.hpp"
#include "protocol/grid/planners.hpp"

namespace cairnway::testing {
namespace {

constexpr std::string_view across = R"("start":[0,0],"goal":[2,0])";

TEST(Session, EchoesAnyIdAndNamesWhatIsWrong) {
  Client client(R"(["..."])");
  for (const std::string id : {"18446744073709551615", "\"a\"", "{\"n\":[1]}", "-7"}) {
    EXPECT_EQ(client.ask("info", "\"id\":" + id).dump("id"), id);
    EXPECT_EQ(client.ask("nothing", "\"id\":" + id).dump("id"), id);
  }
  EXPECT_EQ(client.refusal("path", R"("strat":[0,0])"),
            "unknown field 'strat'; did you mean 'start'?");
  EXPECT_EQ(client.refusal("pth"), "unknown request type 'pth'; did you mean 'path'?");
  EXPECT_EQ(client.refusal("line", R"("closest":true)"),
            "'closest' does not apply to 'line' on a grid");
  EXPECT_EQ(client.refusal("path", R"("start":[0,0],"start":[1,0])"), "'start' is given twice");
  EXPECT_EQ(client.refusal("path", std::string(across) + R"(,"budget":-1)"),
            "'budget' must be at least 0, not -1");
  EXPECT_TRUE(contains(client.refusal("path", R"("start":[0.5,0],"goal":[2,0])"), "whole number"));
  EXPECT_TRUE(contains(client.session.answer("[1]"), "must be an object"));
  EXPECT_TRUE(contains(client.session.answer("{\"type\":"), "not valid JSON"));
}

TEST(Session, KeepsMapsByName) {
  Client client;
  EXPECT_EQ(client.refusal("info"), "no map is loaded");
  client.ask("load", R"("map":"town","grid":["."])");
  client.ask("load", R"("map":"town","grid":[".."])");
  EXPECT_EQ(client.ask("info").dump("width"), "2");
  EXPECT_TRUE(contains(client.refusal("load", R"("map":"town","grid":["..","."])"), "ragged"));
  client.ask("load", R"("map":"cave","grid":["..."])");
  EXPECT_TRUE(contains(client.refusal("info"), "'map' is missing"));
  EXPECT_EQ(client.ask("info", R"("map":"town")").dump("width"), "2");
  EXPECT_EQ(client.refusal("info", R"("map":"twon")"), "unknown map 'twon'; did you mean 'town'?");
}

TEST(Session, ListsCopiesAndUnloadsMaps) {
  Client client(R"(["..."])");
  client.ask("load", R"("map":"twin","copy":"map")");
  client.ask("edit", R"("map":"map","set":[[1,0,"#"]])");
  EXPECT_EQ(client.ask("maps").dump("maps"), R"([{"map":"map","kind":"grid","revision":1},)"
                                             R"({"map":"twin","kind":"grid","revision":0}])");
  client.ask("unload", R"("map":"map")");
  EXPECT_EQ(client.ask("path", across).dump("cost"), "2");

  const Document kept = client.ask("load", R"("map":"twin","grid":["."],"replace":false)");
  EXPECT_EQ(kept.dump("created"), "false");
  EXPECT_EQ(kept.dump("width"), "3");
  EXPECT_EQ(client.ask("load", R"("copy":"twin","replace":false)").dump("created"), "true");
}

TEST(Session, LoadsFilesThatARequestCarries) {
  Client client;
  const std::string two =
      R"("files":[{"name":"a.txt","text":".."},{"name":"b.txt","base64":"Li4u"}])";
  EXPECT_EQ(client.ask("load", two + R"(,"main":"b.txt")").dump("width"), "3");
  EXPECT_TRUE(contains(client.refusal("load", two), "b.txt"));
  EXPECT_TRUE(contains(client.refusal("load", two + R"(,"main":"c.txt")"), "'main'"));
  EXPECT_EQ(client.refusal("load", R"("files":[{"name":"a.txt","base64":"?"}])"),
            "'a.txt': the data is not base64");
}

TEST(Session, ListsCellsWithAnyNumberOfDigits) {
  constexpr int last = 10'010;
  Client client("[\"" + std::string(last + 1, '.') + "\"]");
  std::string cells = "[[0,0]";
  for (int x = 1; x <= last; ++x) {
    cells += ",[" + std::to_string(x) + ",0]";
  }
  EXPECT_EQ(client.ask("path", R"("start":[0,0],"goal":[10010,0])").dump("path"), cells + "]");
}

TEST(Session, HoldsClientsToItsOptions) {
  const ScratchFolder folder;
  const std::string load = R"({"type":"load","file":")" + folder.write("a.txt", "..") + "\"}";
  EXPECT_EQ(Document(Session().answer(load)).text("map"), "a");
  EXPECT_TRUE(contains(Session({.allow_files = false}).answer(load), "not allowed"));
  EXPECT_TRUE(contains(Session({.max_request_bytes = 10}).answer(load), "limit of 10 bytes"));
}

TEST(Session, AnswersFromOneRevisionWhileAnotherThreadEdits) {
  Client client(R"(["...","...","..."])");
  std::atomic<int> wrong = 0;
  const auto read = [&] {
    for (int round = 0; round < 300; ++round) {
      const std::string cost =
          client.ask("path", std::string(across) + (round % 2 ? R"(,"planner":"a")" : ""))
              .dump("cost");
      wrong += cost == "2" || cost == "6" ? 0 : 1;
    }
  };
  std::thread first(read);
  std::thread second(read);
  for (int round = 0; round < 100; ++round) {
    client.ask("edit", R"("set":[[1,0,"#"],[1,1,"#"]])");
    client.ask("edit", R"("set":[[1,0,"."],[1,1,"."]])");
  }
  first.join();
  second.join();
  EXPECT_EQ(wrong, 0);
}

TEST(Planners, DropTheOneUsedLongestAgo) {
  Planners planners;
  const auto mark_of = [&](const std::string& name) {
    std::string message;
    planners.use(name, [&](GridSearch& search) {
      message = search.path().message;
      const_cast<GridPath&>(search.path()).message = "used";
    });
    return message;
  };
  mark_of("old");
  mark_of("kept");
  for (std::size_t count = 2; count <= Planners::most_planners; ++count) {
    mark_of(std::to_string(count));
  }
  EXPECT_EQ(mark_of("kept"), "used");
  EXPECT_EQ(mark_of("old"), "");
}

}  // namespace
}  // namespace cairnway::testing
