#include "convert/brushes/number_text.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

namespace sectorkit::test::number_text_test {
namespace {

TEST(NumberText, HasNoNeedlessSignOrDigit) {
  EXPECT_EQ(convert::place_text({-1e-9, 0.9999999, -12.05}), "0 1 -12.05");
  EXPECT_EQ(convert::place_text({1e300, 4e-6, -1e9}), "10000000000 0.000004 -1000000000");
}

TEST(NumberText, WriterAgreesWithAFormatterOnNewNumbersAndOld) {
  convert::NumberWriter writer(10);
  std::mt19937 random(1);
  for (int i = 0; i < 20'000; ++i) {
    const double value = (static_cast<int>(random() % 4001) - 2000) * (i % 2 == 0 ? 1 : 100.0 / 7);
    std::string expected = fmt::format(" {:.10f}", value);
    expected.erase(expected.find_last_not_of('0') + 1);
    if (expected.ends_with('.')) expected.pop_back();
    std::array<char, convert::NumberWriter::max_size> text{};
    ASSERT_EQ(std::string(text.data(), writer.write(text.data(), value)), expected);
  }
}

}  // namespace
}  // namespace sectorkit::test::number_text_test
