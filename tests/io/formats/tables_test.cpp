#include <gtest/gtest.h>

#include "cairnway/engine/graph_map.hpp"
#include "cairnway/io/text.hpp"
#include "reading.hpp"

namespace cairnway::testing {
namespace {

std::string table(std::string_view text, const NetworkOptions& network = {},
                  const TableOptions& options = {}) {
  return edges_of(parse("t.csv", text, {.network = network, .table = options}));
}

TEST(Tables, ReadAsPeopleSaveThem) {
  for (const std::string_view text : {
           "from,to,weight\na,b,1.5\nb,c,2\n",
           "from;to;weight\na;b;1,5\nb;c;2\n",
           "from\tto\tweight\na\tb\t1,5\nb\tc\t2",
           "from|to|weight\na|b|1.5\nb|c|2\n",
           "from to weight\na   b 1,5\nb\tc 2 # a remark\n",
           "\uFEFFFROM,To,Weight\r\na,b,1.5\r\nb,c,2\r\n",
           "from,to,weight\ra,b,1.5\rb,c,2\r",
           " from , to , weight \n a , b , 1.5 \nb ,c, +2\n",
           "\n\nfrom,to,weight\n\na,b,1.5\n,,\nb,c,2\n  \n",
           "Roads\nfrom,to,weight\na,b,1.5\nb,c,2\n",
           "Roads,,\nExported,2024,\n,,\nfrom,to,weight\na,b,1.5\nb,c,2\n",
           "Roads, north, south\nfrom,to,weight\na,b,1.5\nb,c,2\n",
           "# A remark\n#from,to,weight\na,b,1.5\n# another\nb,c,2\n",
           "sep=;\nfrom;to;weight\na;b;1,5\nb;c;2\n",
           "\"from\",\"to\",\"weight\"\n\"a\",\"b\",\"1,5\"\n\"b\",\"c\",\"2\"\n",
           "from,to,weight,\na,b,1.5,\nb,c,2,\n",
           ",from,to,weight\n0,a,b,1.5\n1,b,c,2\n",
           "\"from\" \"to\" \"weight\"\n\"1\" \"a\" \"b\" 1.5\n\"2\" \"b\" \"c\" 2\n",
           "cost,target,source\n15e-1,b,a\n2.0,c,b\n",
           "from,to,weight\na,b,1.5\nfrom,to,weight\nb,c,2\n",
           "here,there,distance,remark\na,b,1.5,\"two\nlines\"\nb,c,2,\"say \"\"hi\"\"\"\n",
           "a,b,1.5\nb,c,2\n",
           "Roads\na b 1.5\nb c 2\n",
       }) {
    EXPECT_EQ(table(text), "a>b:1.5 b>c:2") << text;
  }
}

TEST(Tables, TakeAWeightUnaskedOnlyByTheRule) {
  EXPECT_EQ(table("a,b\nb,c\n"), "a>b:1 b>c:1");
  EXPECT_EQ(table("station1,station2\nx,y\n"), "x>y:1");
  EXPECT_EQ(table("u,v,line,Time\na,b,9,4\n"), "a>b:4");
  EXPECT_HOLDS(table("u,v,count\na,b,9\n"), "'count'; name one, as in --weight count");
  EXPECT_HOLDS(table("u,v,cost,time\na,b,9,4\n"), "'cost', 'time'");
  EXPECT_HOLDS(table("1,2,9,4\n2,3,9,4\n"), "'3', '4'");
  EXPECT_EQ(table("1,2,9,4\n2,3,9,5\n", {.weight = "4"}), "1>2:4 2>3:5");
  EXPECT_EQ(table("u,v,count\na,b,9\n", {.weight = "none"}), "a>b:1");
  EXPECT_HOLDS(table("u,v,count\na,b,9\n", {.weight = "cuont"}), "did you mean 'count'?");
  EXPECT_EQ(parse("t.csv", "u,v,time\na,b,4\n")->graph().graph().header().weight_source,
            "column 'time'");
}

TEST(Tables, RefuseMissingWeightsByLine) {
  EXPECT_HOLDS(table("u,v,cost\na,b,1\nb,c,\n"), "t.csv:3: the weight (column 'cost') is missing");
  EXPECT_HOLDS(table("a,b,NaN\nb,c,1\n"), "t.csv:1: the weight (column 3) is 'NaN'");
  EXPECT_HOLDS(table("a,b\nb,c,1\nc,d,2\n"), "t.csv:1: the weight (column 3) is missing");
  EXPECT_HOLDS(table("u,v,cost\na,b,far\n"), "t.csv:2: the weight 'far'");
  EXPECT_HOLDS(table("u,v,cost\na,b,inf\n"), "not a finite number");
  EXPECT_HOLDS(table("u,v,cost\na,,1\n"), "t.csv:2: an end of the edge is missing");
  EXPECT_EQ(table("u,v,cost\na,b,NA\nb,\\N,1\nb,c,2\n", {.skip_missing = true}), "b>c:2");
}

TEST(Tables, NameWhatIsAmbiguous) {
  EXPECT_HOLDS(table("u,v,cost\na,b,\"1,234\"\n"), "'1,234' may have a decimal mark or a thou");
  EXPECT_HOLDS(table("u;v;cost\na;b;1.234\n"), "'1.234' may have a decimal mark or a thou");
  EXPECT_HOLDS(table("u;v;cost\na;b;1.5\nb;c;2,5\n"), "disagree about the decimal mark");
  EXPECT_EQ(table("u,v,cost\na,b,\"1,234\"\n", {}, {.decimal = DecimalMark::point}), "a>b:1234");
  EXPECT_EQ(table("u;v;cost\na;b;1.234,5\nb;c;1 000\n"), "a>b:1234.5 b>c:1000");
  EXPECT_EQ(table("u;v;cost\na;b;1\u00a0234,5\n"), "a>b:1234.5");
  EXPECT_HOLDS(table("u,v,cost\na,b,1,5\n"), "t.csv:2: the row has 4 fields");
  EXPECT_HOLDS(table("u,v,cost\na,\"b,1\nb,c,2\n"), "t.csv:2: a quotation mark is never closed");
  EXPECT_HOLDS(table("u,v,cost\nZ\xfcrich,b,1\n"), "is not UTF-8");

  constexpr std::string_view tags = "u,v,cost\na,b,1\n#c,a,2\n";
  EXPECT_HOLDS(table(tags), "t.csv:3: '#c,a,2' may be a comment or a row");
  EXPECT_EQ(table(tags, {}, {.comments = true}), "a>b:1");
  EXPECT_EQ(table(tags, {}, {.comments = false}), "a>b:1 #c>a:2");

  constexpr std::string_view people = "boss,worker\nann,bo\n";
  EXPECT_HOLDS(notes_of(parse("t.csv", people)), "line 1 was read as data");
  EXPECT_EQ(table(people, {}, {.header = true}), "ann>bo:1");
}

TEST(Tables, TellDecimalCommasFromRowNumbers) {
  EXPECT_HOLDS(table("from,to,cost\n1,2,7,5\n2,3,2,5\n3,4,9,25\n"), "2: the row has 4 fields");
  EXPECT_HOLDS(table("here,there,cost\n1,2,7,5\n2,3,2,5\n"), "2: the row has 4 fields");
  EXPECT_EQ(table("\"from\",\"to\",\"cost\"\n\"1\",2,7,5\n\"2\",3,2,5\n"), "2>7:5 3>2:5");
  EXPECT_EQ(table("from to cost\n1 2 7 5\n2 3 2 5\n"), "2>7:5 3>2:5");
}

TEST(Tables, FindTheEndsInAnyPosition) {
  for (const std::string_view text : {
           "edge_id,node_a,node_b,length\n1,x,y,5\n",
           "line,station1,station2,time\n1,x,y,5\n",
           "line,colour,station1,station2,time\n1,red,x,y,5\n",
           "Unnamed: 0,a,b,weight\n0,x,y,5\n",
           "index,here,there,weight\n0,x,y,5\n",
           "to_station,from_station,cost\ny,x,5\n",
           "toll,to_town,from_city,cost\n1,y,x,5\n",
           "TargetName,SourceName,cost\ny,x,5\n",
           "cost,a,b\n5,x,y\n",
           "here,cost,there\nx,5,y\n",
           "id,parent,cost\nx,y,5\n",
           "here,there,from_date,to_date,cost\nx,y,1,2,5\n",
       }) {
    EXPECT_EQ(table(text), "x>y:5") << text;
  }
  EXPECT_EQ(table("to_stop,from_stop\ny,x\n"), "x>y:1");
  EXPECT_EQ(table("src1,dst1\nsrc2,dst2\n"), "src1>dst1:1 src2>dst2:1");
  EXPECT_EQ(table("5,x,y\n", {.weight = "1"}), "x>y:5");
  EXPECT_HOLDS(table("here,there,score1,score2,cost\nx,y,1,2,5\n"), "--from-column");
  EXPECT_HOLDS(table("road_id,here,there,cost\n1,x,y,5\n"), "--from-column");
}

TEST(Tables, KnowHeadersThatHoldNumbers) {
  constexpr std::string_view pandas = "0,1,2\n0,1,5\n1,2,6\n";
  EXPECT_HOLDS(table("0,1,2\n0,1,5\n1,2,6\n0,2,20\n"), "--header no or --header yes");
  EXPECT_EQ(table(pandas, {}, {.header = true}), "0>1:5 1>2:6");
  EXPECT_EQ(table(pandas, {}, {.header = false}), "0>1:2 0>1:5 1>2:6");
  EXPECT_EQ(table("0 1 2\n1 2 6\n"), "0>1:2 1>2:6");
  EXPECT_HOLDS(notes_of(parse("t.csv", "0,1\n1,2\n")), "--header yes");

  EXPECT_HOLDS(table("from,to,2024\nA,B,1\nB,C,2\n"), "--weight 2024");
  EXPECT_EQ(table("from,to,2024\nA,B,1\nB,C,2\n", {.weight = "2024"}), "A>B:1 B>C:2");
  EXPECT_EQ(table("u,v,2024\n1,2,7\n", {.weight = "2024"}), "1>2:7");
  EXPECT_EQ(table("u,v,2024\na,b,7\n", {.weight = "2024"}), "a>b:7");
  EXPECT_HOLDS(table("start,end,2024\na,b,7\n"), "--weight 2024");
  EXPECT_HOLDS(table("u,v,1\nOslo,Rome,7\n"), "cannot tell the weight");
  EXPECT_EQ(table("u,v,2024\nv,w,7\n"), "u>v:2024 v>w:7");
  EXPECT_EQ(table("u,v,3\nx,y,2\n"), "u>v:3 x>y:2");
  EXPECT_EQ(table("source,target,3\nsource,y,2\n"), "source>target:3 source>y:2");
}

TEST(Networks, CanBeForcedToRunOneWay) {
  const auto directed = [](std::string_view name, std::string_view text) {
    return edges_of(parse(name, text, {.network = {.directed = true}}));
  };
  EXPECT_EQ(directed("t.txt", "# Undirected graph\n2 1\n"), "2>1:1");
  EXPECT_EQ(directed("t.csv", "Source,Target,Type\nb,a,Undirected\n"), "b>a:1");
  EXPECT_EQ(directed("t.gr", "p edge 2 1\ne 2 1\n"), "2>1:1");
  EXPECT_EQ(directed("t.dot", "graph { b -- a }"), "b>a:1");
  EXPECT_EQ(directed("t.gml", "graph [ edge [ source 2 target 1 ] ]"), "2>1:1");
  EXPECT_EQ(
      directed("t.mtx", "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n2 1 5\n2 2 1"),
      "2>1:5 1>2:5 2>2:1");
  EXPECT_HOLDS(table("a,b\n", {.undirected = true, .directed = true}), "do not go together");
}

void expect_weight_in_each_format(const std::string& number, const std::string& end) {
  const std::string expected = "1>2:" + GraphCost(*parse_number(number)).text() + " ";
  EXPECT_HOLDS(table("u,v,cost\n3,3,0.5\n1,2," + number + end) + " ", expected);
  const std::string market = "%%MatrixMarket matrix coordinate real general\n3 3 2\n3 3 0.5\n";
  EXPECT_HOLDS(edges_of(parse("t.mtx", market + "1 2 " + number + end)) + " ", expected);
  const std::string links = "<NUMBER OF NODES> 3\n3 3 9 0.5;\n1 2 " + number + " " + number;
  EXPECT_HOLDS(edges_of(parse("t.tntp", links + ";" + end)) + " ", expected);
}

TEST(Networks, ReadNumbersAmidAFileAsAtItsEnd) {
  for (const char* number :
       {"0", "7", "12345678", "123456789", "0.1", "2.50", "3.0", "1e3", "1.5e3", "-2.5", "4.",
        "0.12345678", "0.123456789", "99999999.99999999", "90071992.54740993", "3000000000"}) {
    expect_weight_in_each_format(number, "");
    expect_weight_in_each_format(number, std::string(40, '\n'));
  }
}

TEST(Tables, TrimNonBreakingSpaces) {
  EXPECT_EQ(table("from,to\u00a0\na,b\u00a0\n\u00a0 b,\"à\u00a0\"\n"), "a>b:1 b>à:1");
  EXPECT_EQ(table("a b\u00a0 1\nb c 2\n"), "a>b:1 b>c:2");
  EXPECT_EQ(edges_of(parse("t.dot", "digraph {\u00a0a\u00a0->\u00a0b }")), "a>b:1");
  EXPECT_EQ(edges_of(parse("t.gml", "graph [ edge [\u00a0source\u00a01 target 2 ] ]")), "1-2:1");
}

TEST(Tables, PointOutAWordAmongNumberedNodes) {
  EXPECT_HOLDS(notes_of(parse("t.csv", "u,v\n1,2\nabout 2,3\n")), "'about 2' was read as a name");
  EXPECT_HOLDS(table("u,v\n1,2\nn/a,3\n"), "t.csv:3: an end of the edge is missing");
}

TEST(Tables, KeepTheNamesOfManyRowsApart) {
  std::string text = "u,v\n";
  std::string expected;
  for (int row = 0; row < 3000; ++row) {
    const std::string from = "stop " + std::to_string(row * 7 % 1000);
    const std::string to = row % 3 == 0 ? std::to_string(row) : "x" + std::to_string(row % 500);
    const bool is_quoted = row % 97 == 0;
    text.append(from)
        .append(is_quoted ? ",\"" : ",")
        .append(to)
        .append(is_quoted ? "\"\"\"\n" : "\n");
    expected.append(from).append(">").append(to).append(is_quoted ? "\":1 " : ":1 ");
  }
  EXPECT_EQ(table(text) + " ", expected);
}

TEST(Tables, FollowAStatedDirection) {
  EXPECT_EQ(table("# Undirected graph: roads.txt\n# Nodes: 2\n1\t2\n"), "1-2:1");
  EXPECT_EQ(table("% sym unweighted\n1 2\n"), "1-2:1");
  EXPECT_EQ(table("% asym unweighted\n1 2\n"), "1>2:1");
  EXPECT_EQ(table("Source,Target,Type\na,b,Undirected\n"), "a-b:1");
  EXPECT_EQ(table("Source,Target,Type,Weight\na,b,Undirected,2\nb,c,Directed,3\n"),
            "a>b:2 b>a:2 b>c:3");
  EXPECT_EQ(edges_of(parse("t.dot", "digraph { a -> b [dir=both]; b -> c; c -> d [dir=back] }")),
            "a>b:1 b>a:1 b>c:1 d>c:1");
}

TEST(Tables, ReadNetworkxAttributes) {
  EXPECT_EQ(edges_of(parse("t.edgelist", "A B {}\nB C {}\n")), "A>B:1 B>C:1");
  EXPECT_EQ(table("A B {'weight': 3}\n"
                  "B C {'name': 'x, y: z', 'at': (1, 2), 'weight': np.float64(0.5)}\n"),
            "A>B:3 B>C:0.5");
  EXPECT_HOLDS(table("A B {'weight': 3}\nB C {}\n"), "t.csv:2: the weight");
  EXPECT_HOLDS(table("A B {}\nB C\n"), "t.csv:2: expected two nodes");
}

TEST(Tables, KeepIdsAndWeightsExact) {
  EXPECT_EQ(table("1.0e+01,2.0,1\n2,10,3\n"), "10>2:1 2>10:3");
  EXPECT_EQ(table("007,7,1\n7,1E5,2\n"), "007>7:1 7>1E5:2");
  EXPECT_EQ(table("1.10,1.1,1\n1.1,1.0,2\n"), "1.10>1.1:1 1.1>1.0:2");
  EXPECT_EQ(table("9007199254740993,-5,9007199254740993\n"),
            "9007199254740993>-5:9007199254740993");
  EXPECT_EQ(table("NA,DE,1\n"), "NA>DE:1");
}

TEST(Tables, UndoTheDotsThatRPutsInNames) {
  EXPECT_EQ(table("a b,c.d,1\nc d,a.b,2\n"), "a b>c d:1 c d>a b:2");
  EXPECT_EQ(table("a b,c.d,1\nc d,a.b,2\na.b,e,3\n"), "a b>c.d:1 c d>a.b:2 a.b>e:3");
}

TEST(Tables, AreToldFromTextGrids) {
  EXPECT_EQ(edges_of(parse("t.txt", "#######\n. G G .\n#######\n")), "not a graph");
  EXPECT_EQ(edges_of(parse("t.txt", "#######\na b\n")), "a>b:1");
}

TEST(Tables, ReadLongRunsOfNumbersLikeShortOnes) {
  std::string text = "# Directed graph\r\n# FromNodeId\tToNodeId\r\n";
  std::string expected;
  for (std::int64_t node = 1; node < 3'000'000'000; node = node * 3 + 1) {
    text += std::to_string(node) + "\t" + std::to_string(node / 7) + "\r\n";
    expected += std::to_string(node) + ">" + std::to_string(node / 7) + ":1 ";
  }
  EXPECT_EQ(edges_of(parse("t.txt", text + "5\t08\r\n6\t6\r\n7\t7\r\n8\t8\r\n9\t9\r\n")),
            expected + "5>08:1 6>6:1 7>7:1 8>8:1 9>9:1");
}

TEST(Tables, TransformWeights) {
  EXPECT_EQ(table("a,b,4\nb,c,0\n", {.transform = WeightTransform::reciprocal}), "a>b:0.25");
  EXPECT_EQ(table("a,b,1\n", {.transform = WeightTransform::negative_log}), "a>b:0");
  EXPECT_HOLDS(table("a,b,0.5\n", {.transform = WeightTransform::negative_log}), "a>b:0.69314718");
  EXPECT_EQ(table("a,b,4\nb,c,0\n", {.zeros = Zeros::no_edge, .undirected = true}), "a-b:4");
  EXPECT_HOLDS(table("a,b\n", {.zeros = Zeros::no_edge}), "--zeros needs a column");
}

TEST(Matrices, AreToldFromEdgeLists) {
  for (const std::string_view text : {
           ",a,b,c\na,0,2,0\nb,0,0,3\nc,4,0,0\n",
           "Town,a ,b,c\na,,2,\nb ,,,3\nc,4,,\n",
           "\"a\" \"b\" \"c\"\n\"a\" 0 2 0\n\"b\" 0 0 3\n\"c\" 4 0 0\n",
           "a;b;c\n0;2;inf\ninf;0;3\n4;inf;0\n",
       }) {
    EXPECT_EQ(table(text), "a>b:2 b>c:3 c>a:4") << text;
  }
  EXPECT_EQ(table(",a,b,c,d,e\na,,12345678,0,,1\nb,123456789,,,,2\nc,1,,7,,3\nd,0.5\ne,1,,,,9" +
                  std::string(30, '\n')),
            "a>b:12345678 a>c:0 a>e:1 b>a:123456789 b>e:2 c>a:1 c>c:7 c>e:3 d>a:0.5 e>a:1 e>e:9");
  EXPECT_EQ(table(",a,b,c\nc,4,0,0\na,0,2,0\nb,0,0,3\n"), "c>a:4 a>b:2 b>c:3");
  EXPECT_EQ(table(",5,7\n5,0,2\n7,3,0\n"), "5>7:2 7>5:3");
  EXPECT_EQ(table("0,1,0,0\n0,0,2,0\n0,0,0,3\n0,0,0,0\n"), "0>1:1 1>2:2 2>3:3");
  EXPECT_EQ(table("1,2,5\n2,3,6\n3,1,7\n"), "1>2:5 2>3:6 3>1:7");
  EXPECT_HOLDS(table("0,1,5\n1,0,6\n1,2,0\n"), "--format edges or --format matrix");
  EXPECT_HOLDS(table("1,2,5,9\n2,3,6,9\n3,4,7,9\n4,1,8,9\n"), "--format edges or --format matrix");
}

TEST(Matrices, OfAnyLikelyWidthAreNotMistakenForEdges) {
  const auto square = [](int size) {
    std::string text;
    for (int cell = 0; cell < size * size; ++cell) {
      text += std::to_string(1 + cell % 97) + (cell % size == size - 1 ? "\n" : ",");
    }
    return text;
  };
  for (const int size : {4, 6, 13, 40}) {
    EXPECT_HOLDS(table(square(size)), "--format edges or --format matrix");
    EXPECT_HOLDS(table(square(size), {.weight = "3"}), "1>2:3 ");
  }
  EXPECT_HOLDS(notes_of(parse("m.csv", square(41))), "the table was read as a matrix");
}

TEST(Matrices, AskWhereTwoReadingsAreLikely) {
  constexpr std::string_view atlas = ",a,b,c\na,,,\nb,3,,\nc,9,4,\n";
  EXPECT_HOLDS(table(atlas), "--undirected or --directed");
  EXPECT_EQ(table(atlas, {.directed = true}), "b>a:3 c>a:9 c>b:4");
  EXPECT_HOLDS(table("1.0 2.0 5.5 9\n2.0 3.0 6.5 9\n3.0 4.0 7.5 9\n4.0 1.0 8.5 9\n"),
               "--format edges or --format matrix");
}

TEST(Matrices, ReadTidyRowsAsTheyReadOthers) {
  const std::string padded = ",a,b c,d,e\na , ,1,0,7\nb c ,2,,03,\nd ,,4,,123456789\ne ,5,0,6,\n";
  const std::string tidy =
      ",a,b c,d,e\r\na,,1,0,7\r\n\"b c\",2,,03,\r\nd,,4,,123456789\r\ne,5,0,6,\r\n";
  EXPECT_HOLDS(table(padded), "a>b c:1 a>d:0 a>e:7 b c>a:2 b c>d:3 d>b c:4 d>e:123456789 e>a:5");
  EXPECT_EQ(table(tidy + std::string(20, '\n')), table(padded));
}

TEST(Tables, NoteNamesThatDifferOnlyInCaseOrAFullStop) {
  EXPECT_HOLDS(notes_of(parse("t.csv", "from,to\nOslo,Bergen\nOSLO.,Molde\n")),
               "'Oslo' and 'OSLO.' were read as different nodes");
}

TEST(MatrixMarket, ReadsTidyLinesAsItReadsOthers) {
  const auto read = [](std::string_view field, const std::string& entries) {
    return edges_of(parse("m.mtx", "%%MatrixMarket matrix coordinate " + std::string(field) +
                                       " general\n3 3 4\n" + entries + std::string(80, '\n')));
  };
  EXPECT_EQ(read("real", "1 2 1\n2 3 2.5\r\n3 1 -1.25e+01\n1 3 0.1250000000000000\n"),
            read("real", " 1 2 1\n 2 3 2.5\n 3 1 -12.5\n 1 3 0.125\n"));
  EXPECT_HOLDS(read("integer", "1 2 1\n2 3 9007199254740993\n3 1 1\n1 3 1\n"), ":9007199254740993");
  EXPECT_EQ(read("pattern", "1 2\n1 3\n2 3\n3 1\n"), "1>2:1 1>3:1 2>3:1 3>1:1");
  EXPECT_HOLDS(read("real", "1 2 1\n2 3 1\n0 1 1\n1 3 1\n"), "m.mtx:5: '0' is not a row");
  EXPECT_HOLDS(read("real", "1 2 1\n2 3 nan\n3 1 1\n1 3 1\n"), "m.mtx:4: the weight");
  EXPECT_HOLDS(read("real", "1 2 1\n2 3 1\n3 1 1\n1 3 1\n2 1 1\n"), "there are more");
}

TEST(Projections, InDegreesAreKnownByTheirWholeCode) {
  const auto is_geographic = [](const std::string& crs) {
    const std::string text = R"({"type":"LineString","coordinates":[[8,46],[9,46]],)"
                             R"("crs":{"properties":{"name":")" +
                             crs + "\"}}}";
    return parse("l.geojson", text)->graph().graph().header().geographic;
  };
  EXPECT_TRUE(is_geographic("urn:ogc:def:crs:EPSG::4283"));
  EXPECT_TRUE(is_geographic("+init=epsg:4326 +no_defs"));
  EXPECT_TRUE(is_geographic("{'init': 'epsg:4326'}"));
  EXPECT_TRUE(is_geographic("EPSG:4326+5773"));
  EXPECT_FALSE(is_geographic("EPSG:43260"));
}

TEST(TextLevels, PassOverSpacesAtTheEndsOfRows) {
  EXPECT_EQ(cells_of(parse("l.xsb", "; 1\n### \n#.#  \n")), "###/#.#");
}

TEST(Matrices, SayWhatTheyAssume) {
  EXPECT_HOLDS(notes_of(parse("m.csv", ",a,b\na,0,0\nb,3,0\n")), "a 0 was read as no edge");
  EXPECT_EQ(table(",a,b\na,0,0\nb,3,0\n", {.zeros = Zeros::edge}), "a>b:0 b>a:3");
  EXPECT_EQ(table(",a,b,c\na,,0,\nb,,,3\nc,4,,\n"), "a>b:0 b>c:3 c>a:4");
  const auto renamed = parse("m.csv", ",a,b,c\na,,1,1\nb,1,,1\nc town,1,2,\n");
  EXPECT_HOLDS(notes_of(renamed), "'c town' was matched by its place to the column 'c'");
  EXPECT_EQ(*renamed->graph().graph().find("c town"), 2);
  EXPECT_EQ(table(",A,B\na,0,2\nb,3,0\n"), "A>B:2 B>A:3");
  EXPECT_HOLDS(table(",a,b\na,0,far\nb,3,0\n"), "t.csv:2: the cell 'far' is not a number");
  EXPECT_HOLDS(table(",a,b,c\na,,1,1\nb,1,,1\n"), "3 columns but 2 rows");
}

TEST(NodeTables, SupplyNamesAndCoordinates) {
  NetworkOptions options{.node_table = "examples/formats/stops.csv"};
  const auto file = example("trams.csv", {.network = options});
  ASSERT_EQ(edges_of(file), "1>2:3 2>3:2 1>4:2 4>3:5");
  const Graph& graph = file->graph().graph();
  EXPECT_EQ(graph.name(*graph.find("Castle, north gate")), "3");
  EXPECT_TRUE(graph.header().geographic);
  EXPECT_EQ(graph.header().coordinates[0], (Point{24.95, 60.16}));

  const std::vector<MemoryFile> files = {{"t.csv", "1,2\n"},
                                         {"n.csv", "id;lon;lat\n1;24.950;60.160\n"}};
  EXPECT_EQ(parse_map(files, {.network = {.node_table = "n.csv"}})
                ->graph()
                .graph()
                .header()
                .coordinates[0],
            (Point{24.95, 60.16}));

  options.weight = "great-circle";
  EXPECT_HOLDS(table("Harbour,Market\n", options), "Harbour>Market:896.41");
  EXPECT_HOLDS(table("1,2\n2,9\n", options), "node '9' has no coordinates");
  EXPECT_HOLDS(table("x,y\n", options), "stops.csv: column 'id' names none of the graph's nodes");
  EXPECT_HOLDS(table("1,2\n", {.weight = "great-circle"}), "needs coordinates");
  EXPECT_HOLDS(table("1,2\n", {.name_column = "name"}), "there is no --node-table");
}

TEST(Tables, ReadEveryKindOfQuoting) {
  EXPECT_EQ(table("u,v,cost\n\"a, \"\"b\"\"\",c,1\n"), "a, \"b\">c:1");
  EXPECT_EQ(table("u,v,cost\r\n\"a\r\n\r\nb\", \"c\" ,\"1\"\r\nc,5\" pipe,2\r\n"),
            "a\n\nb>c:1 c>5\" pipe:2");
  EXPECT_EQ(table("u\tv\tcost\n\"a\tb\"\t\"\"\"\"\t1\t\"\"\n"), "a\tb>\":1");
  EXPECT_EQ(table("u v cost\n\"a b\"  \"c\"\"\" 1\nc d 2\n"), "a b>c\":1 c>d:2");
  EXPECT_HOLDS(table("u,v,cost\nb,c,2\n\"a\nb\",\"c\"d,1\n"), "t.csv:4: a quotation mark stands");
}

TEST(Tables, InUtf16AreRefusedByName) {
  using namespace std::string_view_literals;
  EXPECT_HOLDS(table("\xff\xfeu\0\t\0v\0\n\0"sv), "t.csv: the file is UTF-16");
  EXPECT_HOLDS(table("\xfe\xff\0u\0\t\0v\0\n"sv), "t.csv: the file is UTF-16");
}

}  // namespace
}  // namespace cairnway::testing
