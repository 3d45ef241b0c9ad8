// RMB's options and a stored table with effects, for one level that stays the same.

#include "fuzz/parts.hpp"
#include "fuzz/samples.hpp"
#include "fuzz/target.hpp"
#include "reject/build/build.hpp"
#include "reject/effects/simple_effect.hpp"
#include "reject/inspect.hpp"
#include "reject/query/verify.hpp"
#include "reject/query/why.hpp"
#include "support/tables.hpp"

namespace sectorkit::fuzz::effects_fuzzer {
namespace {

Seed seed_of(const std::string& name, const std::string& options) {
  const Blob table = test::lump_of({"01001", "00000", "00100", "11111", "10000"});
  return {name, bundle({{"RMBOPTS", text(options)}, {"REJECT", table}})};
}

}  // namespace

void consume(const Blob& input) {
  static const doom::Level hall = machine_hall().finish();
  const Parts parts = unbundle(input);
  const Blob options_text = part(parts, "RMBOPTS");
  reject::LevelOptions options{
      reject::parse_options(options_text.text(), "input", std::vector<std::string>{"START"}),
      !options_text.empty()};
  // NOPROCESS would open whatever file the input names.
  for (reject::Option& option : options.list) option.wad.clear();

  doom::Level level = hall;
  level.source.lumps = {{"MAP01"}, {"REJECT", part(parts, "REJECT")}};
  require(reject::build_level(level, options).table.has_right_size(), "a table has its full size");
  drop(reject::verify_table(level, options));
  drop(reject::explain_pair(level, 4, 2, options));
  drop(count_effects(with_effect(reject::RejectTable::stored_in(level), {.sector = 1})));
}

std::vector<Seed> seeds() {
  test::MapBuilder map = machine_hall();
  const std::string door = std::to_string(map.line_between(0, 1));
  const std::string step = std::to_string(map.line_between(0, 3));
  const std::string top = std::to_string(map.line_between(3, 4));
  return {
      seed_of("stored", ""),
      seed_of("reach", "\xef\xbb\xbfMAP01\r\nBLIND 1 (0, 3-4) # A comment.\nINV SAFE 2 tag:1\n"),
      seed_of("bands", "[START]\nBAND BLIND 1 2 (0)\nINVERT BAND SAFE 2 3 (tag:2-3)\nLENGTH 2\n"),
      seed_of("pairs", "E1M1\nINCLUDE (0) (4)\nEXCLUDE 1 2 3\nGROUP 3 (4)\nDISTANCE 100\n"),
      seed_of("paths", "LINE " + top + "\nLEFT " + door + "\nRIGHT " + step + "\nDOOR 0\n"),
      seed_of("sequences", "BLOCK " + door + " " + step + "\nONE " + top + " " + step + "\n"),
      seed_of("others", "NODOOR (1)\nPROCESS 2\nREPORT 1\nTRACE (0)\nPERFECT\nPREPROCESS 3\nNOMAP"),
      seed_of("noprocess", "NOPROCESS \"a b.wad\"\nSAFE 0 (1)\n")};
}

}  // namespace sectorkit::fuzz::effects_fuzzer
