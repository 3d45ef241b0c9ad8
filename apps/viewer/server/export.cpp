#include "viewer/server/export.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <set>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/output_file.hpp"
#include "sectorkit/error.hpp"
#include "viewer/server/page_files.hpp"
#include "viewer/session/level_views.hpp"

namespace sectorkit::viewer {
namespace {

/// Without padding, which a data URL does not need.
std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  text.reserve(bytes.size() * 4 / 3 + 1);
  std::uint32_t bits = 0;
  int count = 0;
  for (const std::uint8_t byte : bytes) {
    bits = bits << 8 | byte;
    for (count += 8; count >= 6; count -= 6) text += digits[bits >> (count - 6) & 63];
  }
  if (count != 0) text += digits[bits << (6 - count) & 63];
  return text;
}

std::string deflated(const Blob& data) {
  uLongf size = compressBound(static_cast<uLong>(data.size()));
  std::string packed(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, data.bytes().data(),
               static_cast<uLong>(data.size())) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

/// A JSON object of text that needs no escapes. What comes from a level is in base64, so that no
/// name can end the script that holds it.
class Table {
 public:
  void add(std::string_view key, std::string_view value) {
    members_ += fmt::format("{}\n\"{}\":\"{}\"", members_.empty() ? "" : ",", key, value);
  }
  [[nodiscard]] std::string text() const { return "{" + members_ + "}"; }

 private:
  std::string members_;
};

/// All that the page can ask of a level, but for its sight lines.
std::vector<std::string> requests_to(LevelViews& views) {
  std::vector<std::string> requests{"map", "findings", "sight", "triggers", "scene", "vertices"};
  std::set<std::uint32_t> textures;
  for (const Batch& batch : views.space().scene().batches) textures.insert(batch.texture);
  for (const std::uint32_t texture : textures) {
    requests.push_back(fmt::format("texture/{}", texture));
  }
  for (std::size_t i = 0; views.moves() != nullptr && i < views.moves()->size(); ++i) {
    requests.push_back(fmt::format("play/{}/0", i));
  }
  for (std::size_t i = 0; i < views.level().world().world.sectors.size(); ++i) {
    requests.push_back(fmt::format("sight/{}", i));
  }
  return requests;
}

Table answers_of(Session& session) {
  LevelViews& views = session.views(0);
  SightView& sight = views.sight();
  std::vector<SightLines> lines;
  std::vector<std::string> requests;
  parallel_for(3, [&](std::size_t job) {
    if (job == 0) lines = sight.all_lines(max_exported_lines);
    if (job == 1) requests = requests_to(views);
    if (job == 2) sight.finish_search();
  });

  const auto pack = [](const Blob& answer) { return base64(deflated(answer)); };
  std::vector<std::string> packed(requests.size() + lines.size());
  parallel_for(packed.size(), [&](std::size_t i) {
    packed[i] = pack(i < requests.size() ? views.answer(Words(requests[i]))
                                         : encode(lines[i - requests.size()]));
  });
  Table answers;
  answers.add("index", pack(session.answer("index")));
  for (std::size_t i = 0; i < packed.size(); ++i) {
    answers.add(
        i < requests.size() ? "0/" + requests[i] : fmt::format("0/lines/{}", i - requests.size()),
        std::exchange(packed[i], {}));
  }
  return answers;
}

/// A module in a data URL has no folder, so the modules import each other by names instead.
Table modules() {
  Table imports;
  for (const PageFile& file : page_files()) {
    if (!file.name.ends_with(".js")) continue;
    const std::string text = replace_all(file.text, " from \"./", " from \"page/");
    imports.add(fmt::format("page/{}", file.name), "data:text/javascript;base64," + base64(text));
  }
  return imports;
}

}  // namespace

void export_page(Session& session, const std::filesystem::path& path) {
  const std::string name = path.string();
  if (!matches_mask(name, "*.html") && !matches_mask(name, "*.htm")) {
    throw InputError(name, "is not the name of a page; end it in .html");
  }
  if (const Sentences levels = session.index().levels; levels.size() > 1) {
    throw InputError(
        session.project().where(),
        fmt::format("has {}, and a page holds one; choose it with --level, as in --level {}",
                    counted(levels.size(), "level"), printable(levels[session.index().first])));
  }
  std::string page(find_page_file("index.html")->text);
  page = replace_all(page, R"(<link rel="stylesheet" href="style.css">)",
                     fmt::format("<style>\n{}</style>", find_page_file("style.css")->text));
  page = replace_all(page, R"(<script type="module" src="main.js"></script>)",
                     fmt::format(R"(<script type="application/json" id="answers">{}</script>
<script type="importmap">{{"imports":{}}}</script>
<script type="module">import "page/main.js";</script>)",
                                 answers_of(session).text(), modules().text()));
  write_output(path, Blob::own(std::move(page)));
}

}  // namespace sectorkit::viewer
