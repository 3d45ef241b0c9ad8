#include "jedi/level.hpp"

#include <gmock/gmock.h>

#include "base/text.hpp"
#include "jedi/objects.hpp"
#include "sectorkit/error.hpp"
#include "support/jedi_writer.hpp"

namespace sectorkit::jedi::level_test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Level sample() {
  Level level{.textures = {"WALL.BM", "", "SIGN.BM"}};
  test::add_jedi_room(level, {0, 0, 0}, {128, 128, 96});
  test::add_jedi_room(level, {128, 0, 8}, {256, 128, 80});
  Sector& sector = level.sectors[1];
  sector.id = 7;
  sector.light = 20;
  sector.floor = {2, 0.5, -1.25};
  sector.ceiling = {1, 3, 4};
  sector.second_altitude = -2;
  sector.flags = Sector::sky;
  Wall& wall = sector.walls[3];
  wall = {wall.left, wall.right, {0, 1, 2}, {1, 3, 4}, {-1, 5, 6}, {2, 7, 8}, 0, 1, 5, 2, -3};
  return level;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

TEST(Lev, ReadsEveryField) { EXPECT_EQ(read_level(test::write_lev(sample()), ""), sample()); }

TEST(Lev, IsTheSameHoweverItIsTyped) {
  const std::string clean = test::write_lev(sample());
  for (const std::string& text : {
           to_lower(clean),
           " " + clean + "\x1a",
           "\xef\xbb\xbf# A title\n" + clean,
           clean.substr(0, clean.size() - 1),
           replaced(clean, "\n", "\r\n"),
           replaced(clean, "\n", "\r"),
           replaced(clean, "\n", "# note\n\n"),
           replaced(clean, " ", " \t "),
           replaced(clean, ": ", ":"),
           replaced(clean, "MUSIC A.GMD\n", ""),
           replaced(clean, " NAME \n", ""),
           replaced(clean, "TEXTURE:  #", "TEXTURE: <NoTexture> #"),
           replaced(clean, "LIGHT: -3", "LIGHT: 65533"),
       }) {
    EXPECT_EQ(read_level(text, ""), sample()) << text;
  }
}

TEST(Lev, NamesTheRecordAtFault) {
  const auto expect_refusal = [](const std::string& from, const std::string& to,
                                 const std::string& message) {
    const std::string text = replaced(replaced(test::write_lev(sample()), from, to), "\n", "\r\n");
    EXPECT_THAT([&] { (void)read_level(text, "a.lev"); },
                ThrowsMessage<InputError>(HasSubstr(message)));
  };
  expect_refusal("LEV 2.1", "LEV 3.0", "a.lev, line 1: is a LEV of version \"3.0\"");
  expect_refusal("NUMSECTORS 2", "NUMSECTORS 2000000000", "announces 2000000000, but the file's");
  expect_refusal("WALLS 4", "WALLS 5",
                 "sector 0, line 35: WALLS announces 5, but \"SECTOR\" comes");
  expect_refusal("VERTICES 8", "VERTICES 7", "sector 0, line 29: VERTICES announces 7, but more");
  expect_refusal("TEXTURES 3", "TEXTURES -3", "line 6: TEXTURES is negative");
  expect_refusal("RIGHT: 7", "RIGHT: 8", "sector 0, line 34: refers to vertex 8");
  expect_refusal("ADJOIN: 1", "ADJOIN: 2", "sector 0, line 32: refers to sector 2");
  expect_refusal("X: 16", "X: nan", "expected a number, but found \"nan\"");
  expect_refusal("X: 16", "X: 16,5", "expected a number, but found \"16,5\"");
  expect_refusal("X: 16", "X: 1e6", "past the game's limit");
}

TEST(Objects, FindsThePlayerAmongComments) {
  const std::vector<Object> objects = read_objects(R"(O 1.1
/* CLASS: SPIRIT DATA: 0 X: 9 Y: 9 Z: 9 PCH: 0 YAW: 0 ROL: 0 DIFF: 1
   LOGIC: PLAYER */
LEVELNAME TEST
OBJECTS 2
CLASS: SPRITE DATA: 3 X: 1 Y: 2 Z: 3 PCH: 0 YAW: 45 ROL: 0 DIFF: 1 /* 0 */
 SEQ
  TYPE: Item Shield
 SEQEND
class: spirit data: 0 x: -4.5 y: -8 z: 6 pch: 0 yaw: 90 rol: 0 diff: 1
 seq
  logic:player
  eye: true
 seqend)",
                                                   "a.o");
  ASSERT_EQ(objects.size(), 2);
  EXPECT_EQ(objects[0].logic, "ITEM SHIELD");
  EXPECT_FALSE(objects[0].is_player);
  EXPECT_TRUE(objects[1].is_player);
  EXPECT_EQ(objects[1].at, (Vertex{-4.5, 6}));
  EXPECT_EQ(objects[1].altitude, -8);
  EXPECT_EQ(objects[1].yaw, 90);
}

}  // namespace
}  // namespace sectorkit::jedi::level_test
