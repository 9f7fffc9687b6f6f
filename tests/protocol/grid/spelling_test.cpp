#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "cairnway/core/random.hpp"
#include "protocol/grid/cost_speller.hpp"

namespace cairnway::testing {
namespace {

TEST(CostSpeller, AgreesWithTheWriterWhetherItRemembersOrNot) {
  CostSpeller speller;
  const auto check = [&](double cost) {
    std::array<char, CostSpeller::longest> text{};
    JsonWriter expected;
    ASSERT_EQ(std::string_view(text.data(), speller.spell(cost, text.data())),
              expected.value(cost).text());
  };
  for (const double odd :
       {0.0, 0.1, -2.5, 1.0, 99'999'999.5, 1e8, 1e300, -1.2345678901234567e-300, wall}) {
    check(odd);
  }
  Random random(1);
  for (int round = 0; round < 20'000; ++round) {
    const double whole = random.below(1 << random.below(28));
    const double cost = whole + random.below(40) * std::numbers::sqrt2;
    check(cost);
    check(std::nextafter(cost, 0));
  }
}

TEST(WholeNumbers, HaveTheirDigitsAtEveryLength) {
  for (std::int64_t power = 1; power < std::int64_t{1} << 59; power *= 10) {
    for (const std::int64_t number : {power - 1, power, power + 1, 7 * power / 3, -power}) {
      EXPECT_EQ(JsonWriter().value(number).text(), std::to_string(number));
    }
  }
  EXPECT_EQ(JsonWriter().value(~std::uint64_t{0}).text(), "18446744073709551615");
  EXPECT_EQ(JsonWriter().value(std::int8_t{-3}).text(), "-3");
}

TEST(ReopenedObjects, TakeMoreMembers) {
  JsonWriter out;
  out.begin_object().end_object().reopen_object().field("a", 1).end_object();
  EXPECT_EQ(out.reopen_object().field("b", 2).end_object().text(), R"({"a":1,"b":2})");
}

}  // namespace
}  // namespace cairnway::testing
