#include "project/game_setup.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/file.hpp"
#include "play/rules/definition_texts.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::project {
namespace {

using archive::Container;
using play::DefinitionReader;
using Loading = DefinitionReader::Loading;

bool names_definitions(std::string_view name) {
  constexpr std::array masks{"dehacked", "dehacked.*", "*umapinfo*"};
  return play::is_patch_name(name) ||
         std::ranges::any_of(masks, [&](const char* mask) { return matches_mask(name, mask); });
}

std::string file_name_of(const std::string& path) { return path.substr(path.rfind('/') + 1); }

class SetupReader {
 public:
  SetupReader(const Project& project, play::Definitions& into)
      : project_(project), containers_(project.stack().containers()), into_(into) {}

  void add_file(std::uint32_t index) {
    const Container& file = containers_[index];
    DefinitionReader reader(into_, file.where);
    if (file.kind == Container::Kind::loose_file) return add_loose(index, reader);
    if (file.wad) reader.add_lumps(file.wad->lumps());
    add_members(file, reader);
    if (!file.wad && !file.zip) return;
    for (const std::string_view extension : play::patch_extensions) {
      if (const auto patch = project_.find_beside(file.where, extension)) {
        DefinitionReader(into_, patch->string())
            .add_named_file(
                patch->filename().string(), [&] { return read_file(*patch); }, Loading::likely);
      }
    }
  }

 private:
  /// An input may be a level, a palette or a picture. A resource is given for what it defines.
  void add_loose(std::uint32_t index, DefinitionReader& reader) {
    const Container& file = containers_[index];
    const std::string name = std::filesystem::path(file.where).filename().string();
    const auto read = [&] { return file.bytes; };
    if (names_definitions(name) ||
        (!reader.add_named_file(name, read, Loading::sure) && !project_.is_input(index))) {
      reader.add_text(file.bytes);
    }
  }

  /// A ZIP or a folder is a PK3, of which engines load the root, or a download, of which players
  /// load any part.
  void add_members(const Container& holder, DefinitionReader& reader) {
    const auto is_wad = [](const archive::Member& member) {
      return matches_mask(member.path, "*.wad");
    };
    const bool has_one_wad = std::ranges::count_if(holder.members, is_wad) == 1;
    for (const archive::Member& member : holder.members) {
      const std::string name = file_name_of(member.path);
      const bool is_loaded = name == member.path || matches_mask(member.path, "filter/*");
      const Container* const inner =
          member.container == no_index ? nullptr : &containers_[member.container];
      if (inner == nullptr && !holder.zip && name == member.path && names_definitions(name)) {
        DefinitionReader(into_, holder.where + ", " + printable(name)).add_text(member.read());
      } else if (inner == nullptr) {
        reader.add_named_file(name, member.read, is_loaded ? Loading::likely : Loading::possible,
                              member.stated_size);
      } else if (inner->kind == Container::Kind::damaged) {
        into_.scripts = printable(member.path);  // It could hold anything.
      } else if (!holder.zip) {
        add_file(member.container);
      } else if (inner->wad) {
        add_inner_wad(*inner, is_loaded || has_one_wad ? Loading::likely : Loading::possible,
                      reader);
      }
    }
  }

  void add_inner_wad(const Container& wad, Loading loading, DefinitionReader& reader) try {
    reader.add_lumps(wad.wad->lumps(), loading);
  } catch (const InputError&) {
    into_.scripts = printable(wad.path);
  }

  const Project& project_;
  const std::vector<Container>& containers_;
  play::Definitions& into_;
};

}  // namespace

play::GameSetup game_setup(const Project& project) {
  const auto definitions = std::make_shared<play::Definitions>();
  SetupReader reader(project, *definitions);
  for (std::uint32_t i = 0; i < project.stack().containers().size(); ++i) {
    if (project.stack().containers()[i].parent == no_index) reader.add_file(i);
  }
  play::GameSetup setup{.definitions = definitions};
  for (const std::string& word : project.settings().game) setup.choose(word);
  if (const auto& complevel = project.settings().complevel) setup.choose_complevel(*complevel);
  return setup;
}

}  // namespace sectorkit::project
