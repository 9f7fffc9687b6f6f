#include "protocol/grid/client.hpp"

namespace cairnway::testing {
namespace {

class GraphRequests : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(load(R"({"nodes":["Ayr","Bude","Cork","Deal"],
                       "edges":[["Ayr","Bude",4],[0,2,9],["Bude","Cork",2],["Ayr","Bude",3]]})")
                  .dump("nodes"),
              "4");
  }

  Document load(const std::string& graph) { return client.ask("load", R"("graph":)" + graph); }

  Client client;
};

TEST_F(GraphRequests, APathGivesItsNodesEdgesAndWeights) {
  const Document path = client.ask("path", R"("start":"Ayr","goal":2)");
  EXPECT_EQ(path.dump("path"), R"(["Ayr","Bude","Cork"])");
  EXPECT_EQ(path.dump("edges"), "[3,2]");
  EXPECT_EQ(path.dump("weights"), "[3,2]");
  EXPECT_EQ(path.dump("cost"), "5");
  EXPECT_EQ(
      client.ask("path", R"("start":"Ayr","goals":["Deal","Cork"],"max_stops":0)").dump("cost"),
      "9");
  EXPECT_EQ(client.ask("k-shortest", R"("start":"Ayr","goal":"Cork")")["paths"].at(1).dump(),
            R"({"cost":9,"path":["Ayr","Cork"],"edges":[1],"weights":[9]})");
}

TEST_F(GraphRequests, LongResultsNameTheirNodesOrAreSummarised) {
  const Document all = client.ask("distances", R"("start":"Ayr","predecessors":true)");
  EXPECT_EQ(all.dump("distances"), "[0,3,5,null]");
  EXPECT_EQ(all.dump("nodes"), R"(["Ayr","Bude","Cork","Deal"])");
  EXPECT_EQ(all.dump("predecessors"), R"([null,"Ayr","Bude",null])");
  EXPECT_EQ(client.ask("distances", R"("starts":[0,3],"max_cost":4.5)").dump("distances"),
            "[0,3,null,0]");
  const Document summary = client.ask("matrix", R"("summary":true)");
  EXPECT_EQ(summary.dump("reached") + " " + summary.dump("sum") + " " + summary.dump("max"),
            "7 10 5");
  EXPECT_TRUE(summary["matrix"].is_null());
  EXPECT_EQ(client.ask("matrix", R"("starts":["Bude"],"goals":["Cork","Ayr"],"paths":true)")
                .dump("paths"),
            R"([[["Bude","Cork"],null]])");
}

TEST_F(GraphRequests, EditsChangeCloseAndAddEdgesOrDoNothing) {
  const auto cost = [this] {
    return client.ask("path", R"("start":"Ayr","goal":"Cork")").dump("cost");
  };
  EXPECT_EQ(client.ask("edit", R"("set":[["Bude","Cork",null],["Ayr","Dael",1]])").text("status"),
            "invalid-node");
  EXPECT_EQ(cost(), "5");
  EXPECT_EQ(client.ask("edit", R"("set":[["Bude","Cork",null]])").dump("revision"), "1");
  EXPECT_EQ(cost(), "9");
  client.ask("edit", R"("set":[["Ayr","Deal",1],["Deal","Cork",0.5]])");
  EXPECT_EQ(cost(), "1.5");
  EXPECT_EQ(client.ask("edit", R"("weights":[1,7,1,1,5,5])").dump("revision"), "3");
  EXPECT_EQ(cost(), "7");
}

TEST_F(GraphRequests, BadInputIsRefusedWithItsCause) {
  EXPECT_TRUE(contains(client.refusal("path", R"("start":"Ayr","goal":"Corc")"), "'Cork'"));
  EXPECT_TRUE(
      contains(client.refusal("path", R"("start":"Ayr","goal":1,"max_stops":-1)"), "max_stops"));
  EXPECT_TRUE(contains(client.refusal("fewest-neighbours"), "'threshold' is missing"));
  for (const auto& [graph, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"nodes":2,"edges":[[0,1,1],[1,0]]})", "edge 1"},
           {R"({"nodes":2,"edges":[[0,1,null]]})", "its weight must be a number"},
           {R"({"nodes":2,"edges":[[0,1,9223372036854775808]]})", "64 bits"},
           {R"({"nodes":2,"edges":[[0,2,1]]})", "unknown node '2'"},
           {R"({"nodes":["a","a"],"edges":[]})", "twice"},
           {R"({"nodes":4000000000,"edges":[]})", "the limit is"},
           {R"({"edges":[],"dircted":false})", "'directed'"}}) {
    EXPECT_TRUE(contains(load(graph).text("message"), cause)) << graph;
  }
  load(R"({"nodes":20000,"edges":[]})");
  EXPECT_TRUE(contains(client.refusal("matrix"), "too large for one answer"));
}

TEST_F(GraphRequests, AGraphWithoutNodesHasAnEmptyMatrix) {
  EXPECT_EQ(load(R"({"nodes":0,"edges":[]})").dump("parts"), "0");
  for (const std::string method : {"auto", "floyd-warshall", "johnson"}) {
    EXPECT_EQ(client.ask("matrix", R"("method":")" + method + '"').dump("matrix"), "[]");
  }
  EXPECT_EQ(client.ask("distances", R"("start":0)").text("status"), "invalid-node");
}

}  // namespace
}  // namespace cairnway::testing
