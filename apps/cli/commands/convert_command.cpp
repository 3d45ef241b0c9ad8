#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/support/inputs.hpp"
#include "cli/support/notices.hpp"
#include "cli/support/progress_bar.hpp"
#include "convert/convert.hpp"
#include "convert/entities/thing_catalog.hpp"
#include "project/regions_files.hpp"
#include "sectorkit/error.hpp"

namespace sectorkit::cli {
namespace {

using convert::Format;

// In the order of their enumerations.
const std::vector<std::string> formats{"quake", "valve", "quake2", "quake3", "gltf"};
const std::vector<std::string> texture_kinds{"none", "tga", "png", "mip", "wal", "wad2", "wad3"};

struct ConvertArguments {
  Inputs inputs;
  std::string output;
  std::string format;
  std::string textures;
  std::string sky;
  std::string texture_output;
  std::string palette;
  std::string things;
  std::string regions;
  std::vector<std::string> skip;
  std::vector<double> scale;
  std::vector<int> fire;
  bool print_things = false;
  convert::Options options;
};

template <class Enum>
Enum chosen(const std::vector<std::string>& words, const std::string& word) {
  return static_cast<Enum>(std::ranges::find(words, to_lower(word)) - words.begin());
}

convert::Options options_of(const ConvertArguments& arguments) {
  convert::Options options = arguments.options;
  const bool is_glb = matches_mask(arguments.output, "*.glb");
  options.format = is_glb ? Format::gltf : Format::valve;
  if (!arguments.format.empty()) options.format = chosen<Format>(formats, arguments.format);
  if (options.format == Format::gltf ? matches_mask(arguments.output, "*.map") : is_glb) {
    throw InputError(arguments.output, "has the wrong extension for --format " + arguments.format);
  }
  if (!arguments.textures.empty()) {
    options.textures = chosen<convert::TextureKind>(texture_kinds, arguments.textures);
  }
  if (arguments.scale.size() > 2)
    throw InputError("--scale", "takes one number, or two: ACROSS,UP");
  if (!arguments.scale.empty()) {
    options.horizontal_scale = arguments.scale.front();
    options.vertical_scale = arguments.scale.back();
  }
  const auto skips = [&](std::string_view part) {
    return std::ranges::any_of(arguments.skip,
                               [&](const std::string& word) { return same_name(word, part); });
  };
  options.skip = {skips("walls"),  skips("floors"),  skips("ceilings"),
                  skips("masks"),  skips("things"),  skips("lights"),
                  skips("movers"), skips("sprites"), skips("collision")};
  if (!arguments.sky.empty()) options.sky_box = same_name(arguments.sky, "box");
  options.texture_output = arguments.texture_output;
  options.palette = arguments.palette;
  options.thing_catalog = arguments.things;
  options.regions = arguments.regions;
  return options;
}

Json report_json(const convert::Report& report) {
  Json levels = Json::array();
  for (const convert::LevelReport& level : report.levels) {
    levels.push_back({{"level", level.name},
                      {"output", level.output.string()},
                      {"brushes", level.brushes},
                      {"triangles", level.triangles},
                      {"entities", level.entities},
                      {"repairs", level.repairs},
                      {"overlaps", level.overlaps},
                      {"notices", notices_of(level)}});
  }
  Json others = Json::array();
  for (const std::filesystem::path& path : report.other_outputs) others.push_back(path.string());
  return {{"levels", levels},
          {"textures", report.textures},
          {"texture_output", report.texture_output.string()},
          {"other_outputs", others},
          {"notices", report.notices}};
}

void print_convert(const Console& console, const convert::Report& report, Format format) {
  for (const convert::LevelReport& level : report.levels) {
    std::string line =
        fmt::format("{}: {} in {}", printable(level.name),
                    format == Format::gltf
                        ? fmt::format("{} and {}", counted(level.triangles, "triangle"),
                                      counted(level.entities, "thing"))
                        : fmt::format("{} brushes and {} entities", level.brushes, level.entities),
                    level.output.string());
    const char* separator = "; repaired ";
    for (const auto& [fault, count] : level.repairs) {
      line += std::exchange(separator, ", ") + counted(count, fault);
    }
    console.result(line);
  }
  if (!report.texture_output.empty()) {
    console.result(counted(report.textures, "texture") + " in " + report.texture_output.string());
  }
  for (const std::filesystem::path& path : report.other_outputs)
    console.result((path.extension() == ".shader" ? "Shaders in " : "A sky box in ") +
                   path.string());
}

ExitStatus run_convert(ConvertArguments& arguments, const Console& console) {
  const convert::Options options = options_of(arguments);
  if (arguments.print_things) {
    console.out << convert::ThingCatalog::built_in(options.format);
    return exit_done;
  }
  if (arguments.inputs.words.empty() || arguments.output.empty()) {
    throw InputError("convert", "needs files to read and a place to write: convert IN... -o OUT");
  }
  arguments.inputs.resolve(console);
  const project::Project project = arguments.inputs.open();
  std::vector<std::size_t> levels = arguments.inputs.select(project, project::Scope::played);
  if (!options.regions.empty())
    levels = levels_for(project::load_regions(options.regions), project, levels);
  const bool is_file =
      matches_mask(arguments.output, "*.map") || matches_mask(arguments.output, "*.glb");
  if (levels.size() > 1 && (is_file || !arguments.fire.empty())) {
    throw InputError(is_file ? arguments.output : "--fire",
                     fmt::format("is for one level, and there are {}; choose one with --level{}",
                                 levels.size(), is_file ? ", or name a folder" : ""));
  }
  std::vector<convert::Job> jobs;
  jobs.reserve(levels.size());
  for (const std::size_t level : levels) {
    const std::string& name = project.levels()[level].name;
    jobs.push_back(convert::job_for(project, level,
                                    is_file ? std::filesystem::path(arguments.output)
                                            : output_in(arguments.output, name, options.format),
                                    arguments.fire));
  }
  const convert::Report report =
      convert_levels(project.stack(), jobs, options, ProgressBar(console).progress());
  if (arguments.inputs.common.json) {
    console.json(report_json(report));
  } else {
    print_convert(console, report, options.format);
  }
  for (const convert::LevelReport& level : report.levels) {
    for (const std::string& notice : notices_of(level))
      console.notice(printable(level.name) + ": " + notice);
  }
  for (const std::string& notice : report.notices) console.notice(notice);
  return exit_done;
}

}  // namespace

void add_convert_command(Command& program) {
  const auto arguments = std::make_shared<ConvertArguments>();
  convert::Options& options = arguments->options;
  Command command = program.subcommand("convert", "Convert levels to Quake maps or to glTF");
  arguments->inputs.declare_words(command);
  command.option("-o,--output", arguments->output, "A .map or .glb for one level, or else a folder")
      .value_name("OUT");
  command.option("--format", arguments->format, "Default: valve, or gltf for a .glb")
      .one_of(formats);
  command
      .option("--textures", arguments->textures,
              "Extract those in use; default: what the game reads")
      .one_of(texture_kinds);
  command.option("--sky", arguments->sky, "Default: box for a map with textures, none for glTF")
      .one_of({"box", "none"});
  command
      .option("--texture-output", arguments->texture_output,
              "Their folder or WAD; default: where the tools look")
      .value_name("PATH");
  command
      .option("--texture-folder", options.texture_folder,
              "The folder or WAD that the map names for its textures")
      .value_name("NAME");
  command
      .option("--palette", arguments->palette,
              "For wal, or in place of Quake's: 768 bytes, or a PAK")
      .value_name("FILE");
  command.option("--scale", arguments->scale, "One factor, or one across and one up")
      .comma_separated()
      .between(0.001, 1000)
      .value_name("S[,S]");
  command.flag("--centre,--center", options.centre, "Move the level's middle to the origin");
  command.option("--wall-thickness", options.wall_thickness, "In units of the output; default: 4")
      .between(0.25, 1024)
      .value_name("N");
  command.option("--skip", arguments->skip, "What to leave out")
      .comma_separated()
      .one_of({"walls", "floors", "ceilings", "masks", "things", "lights", "movers", "sprites",
               "collision"});
  command.option("--things", arguments->things, "A table that says which entity each thing becomes")
      .value_name("FILE");
  command.flag("--print-things", arguments->print_things,
               "Print the format's built-in table, and stop");
  command.option("--regions", arguments->regions, "For glTF: a node per region of this file")
      .value_name("FILE");
  command.option("--fire", arguments->fire, "Convert the state after these linedefs")
      .comma_separated()
      .value_name("N,...");
  command.flag("--replace", options.replace, "Replace files that exist");
  arguments->inputs.declare_options(command, /*takes_any_game=*/true);
  command.examples({"sectorkit convert doom2.wad --level MAP01 -o id1/maps/map01.map",
                    "sectorkit convert doom2.wad mymap.wad --level MAP07 -o map07.glb",
                    "sectorkit convert doom2.wad -o baseq3/maps --format quake3"});
  command.action([arguments](const Console& console) { return run_convert(*arguments, console); });
}

}  // namespace sectorkit::cli
