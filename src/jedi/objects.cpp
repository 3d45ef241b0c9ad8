#include "jedi/objects.hpp"

#include <array>
#include <map>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "jedi/statements.hpp"

namespace sectorkit::jedi {
namespace {

/// The files that a list at the top of the text names, by the class of objects that use them.
using FileLists = std::map<std::string, std::vector<std::string>>;

Object read_placement(Statements& in, FileLists& files) {
  const auto field = [&](std::string_view name) {
    in.expect(name);
    return in.coordinate();
  };
  Object object{.kind = to_upper(in.word())};
  const std::vector<std::string>& list = files[object.kind];
  const double number = field("DATA");
  if (number >= 0 && number < size32(list)) object.file = list[static_cast<std::size_t>(number)];
  object.at.x = field("X");
  object.altitude = field("Y");
  object.at.z = field("Z");
  field("PCH");
  object.yaw = field("YAW");
  return object;
}

void read_logic(Statements& in, Object& object) {
  std::string logic = to_upper(in.word());
  if (const std::string_view second = in.word(); !second.empty()) logic += " " + to_upper(second);
  object.is_player |= logic == "PLAYER";
  if (object.logic.empty()) object.logic = std::move(logic);
}

}  // namespace

std::vector<Object> read_objects(std::string_view text, const std::string& where) {
  std::vector<Object> objects;
  FileLists files;
  Statements in(text, where);
  if (!in.accept("O")) in.fail("is not a Dark Forces object file, which starts with O 1.1");
  for (in.next(); !in.at_end(); in.next()) {
    constexpr std::array<std::array<const char*, 2>, 4> lists{
        {{"POD", "3D"}, {"SPR", "SPRITE"}, {"FME", "FRAME"}, {"SOUND", "SOUND"}}};
    for (const auto& [keyword, kind] : lists) {
      if (objects.empty() && in.accept(keyword)) files[kind].push_back(to_upper(in.word()));
    }
    if (in.accept("CLASS")) {
      in.enter("object", objects.size());
      objects.push_back(read_placement(in, files));
    } else if (!objects.empty() && (in.accept("LOGIC") || in.accept("TYPE"))) {
      read_logic(in, objects.back());
    }
  }
  return objects;
}

}  // namespace sectorkit::jedi
