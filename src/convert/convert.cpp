#include "convert/convert.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "convert/brushes/map_writer.hpp"
#include "convert/entities/lamps.hpp"
#include "convert/entities/light_groups.hpp"
#include "convert/gltf/gltf.hpp"
#include "convert/gltf/region_nodes.hpp"
#include "convert/level_map.hpp"
#include "convert/textures/shaders.hpp"
#include "convert/textures/target_palette.hpp"
#include "convert/textures/texture_files.hpp"
#include "convert/textures/texture_locations.hpp"
#include "image/picture_files.hpp"
#include "io/file.hpp"
#include "project/open_level.hpp"
#include "project/regions_files.hpp"
#include "sectorkit/error.hpp"
#include "world/overlaps.hpp"

namespace sectorkit::convert {
namespace {

namespace fs = std::filesystem;

void check_options(const Options& options) {
  for (const double scale : {options.horizontal_scale, options.vertical_scale}) {
    if (!(scale >= 0.001 && scale <= 1000))
      throw InputError("the scale", "must be from 0.001 to 1000");
  }
  if (!(options.wall_thickness >= 0.25 && options.wall_thickness <= 1024)) {
    throw InputError("the wall thickness", "must be from 0.25 to 1024");
  }
  if (options.format == Format::gltf &&
      options.textures.value_or(TextureKind::png) != TextureKind::png &&
      options.textures != TextureKind::none) {
    throw InputError("the textures", "glTF holds only png textures, or none");
  }
  if (options.sky_box.value_or(false) && options.textures == TextureKind::none) {
    throw InputError("a sky box", "is made of textures, and none are to be written");
  }
  if (options.format != Format::gltf && !options.regions.empty()) {
    throw InputError("a regions file", "is for glTF", Remedy::choose_gltf);
  }
}

ThingCatalog thing_catalog_of(const Options& options) {
  if (options.thing_catalog.empty())
    return {ThingCatalog::built_in(options.format), "the built-in table"};
  return {read_file(options.thing_catalog).text(), options.thing_catalog.string()};
}

std::string overlap_notice(std::span<const std::array<std::uint32_t, 2>> pairs) {
  constexpr std::size_t most_named = 12;
  std::string text = "sectors overlap in space, which no brush map can show:";
  for (const auto& [a, b] : pairs.first(std::min(pairs.size(), most_named))) {
    text += fmt::format(" {} and {},", a, b);
  }
  text.pop_back();
  return pairs.size() > most_named ? text + fmt::format(", of {} pairs", pairs.size()) : text;
}

class Conversion {
 public:
  Conversion(const archive::Stack& stack, std::span<const Job> jobs, const Options& options)
      : jobs_(jobs),
        options_(options),
        is_gltf_(options.format == Format::gltf),
        kind_(texture_kind_of(options, stack)),
        has_sky_box_(kind_ != TextureKind::none && options.sky_box.value_or(!is_gltf_)),
        locations_(options, kind_, jobs),
        encoder_(kind_, target_palette(kind_, options.palette, stack), locations_.folder()),
        things_(thing_catalog_of(options)),
        materials_(options.format, kind_, !is_gltf_ && !locations_.names_folder()),
        outputs_(stack, options.replace,
                 {options.thing_catalog, options.palette, options.regions}) {
    report_.levels.resize(jobs.size());
  }

  Report run(const Progress& progress) && {
    // The largest go first, so that no thread is left with one when the others are done.
    std::vector<std::size_t> order(jobs_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t job) { return jobs_[job].size; });
    parallel_for(order.size(), [&](std::size_t turn) {
      convert_level(jobs_[order[turn]], report_.levels[order[turn]]);
      progress.advance(0.8 / size32(jobs_));
    });
    const std::optional<std::string> long_folder = locations_.check_lengths(materials_);
    if (!locations_.output().empty()) extract_textures();
    progress.advance(0.2);
    outputs_.commit();

    report_.textures = encoder_.count();
    report_.texture_output = locations_.output();
    report_.notices.assign(encoder_.notices().begin(), encoder_.notices().end());
    // Also without extraction, since a texture's size decides where it lies.
    if (const auto notice = missing_textures_notice(materials_)) report_.notices.push_back(*notice);
    if (long_folder) report_.notices.push_back(*long_folder);
    return std::move(report_);
  }

 private:
  void convert_level(const Job& job, LevelReport& report) {
    world::World world = job.load();
    report = {
        .name = job.name, .output = job.output, .repairs = world.repairs, .notices = world.notices};
    if (options_.skip.movers) {
      world.movers.clear();
      for (world::Action& action : world.actions) action.clear();
    }
    if (is_gltf_) {
      make_model(job, world, report);
    } else {
      make_map(job, world, report);
    }
    if (!report.overlaps.empty()) report.notices.push_back(overlap_notice(report.overlaps));
  }

  const SkyBox* sky_box_of(const world::World& world) {
    const world::Texture* const sky = has_sky_box_ ? main_sky(world) : nullptr;
    return sky == nullptr ? nullptr : skies_.add(*sky);
  }

  void make_model(const Job& job, world::World& world, LevelReport& report) {
    const world::SectorArrangement plan(world.sectors, world.where);
    report.overlaps = find_overlaps(world, plan);
    const Placement placement(world, options_);
    Scene scene = scene_of(world, plan, options_.skip);
    if (!options_.regions.empty()) {
      const regions::RegionsFile file = project::load_regions(options_.regions);
      const regions::MeshedLevel meshed(world);
      if (const auto notice = match_level(file, meshed)) report.notices.push_back(*notice);
      for (const regions::Problem& problem :
           find_problems(file.regions, {meshed, file.regions.grid}))
        report.notices.push_back(describe(problem));
      split_scene(scene, file.regions, placement);
    }
    if (const SkyBox* const sky = sky_box_of(world)) add_sky(scene, world, *sky);
    const Glb glb = write_glb(world, scene, placement, materials_, encoder_);
    outputs_.add(job.output, glb.pieces);
    report.triangles = glb.triangles;
    report.entities = glb.things;
  }

  void make_map(const Job& job, world::World& world, LevelReport& report) {
    LevelMap map(world, options_, things_, report);
    EntityList& list = map.list;
    const Shell& shell = map.shell;
    if (!options_.skip.lights) add_lamps(list, shell);
    if (has_light_groups(options_)) group_by_light(list, shell);
    if (const SkyBox* const sky = sky_box_of(world);
        sky != nullptr && options_.format != Format::quake3) {
      list.entities[0].properties.emplace_back(kind_ == TextureKind::wad3 ? "skyname" : "sky",
                                               sky->name);
    }

    const MapStyle style{options_.format, shell.placement, locations_.reference_in(job.output),
                         locations_.names_folder()};
    PendingFile& file = outputs_.open(job.output);
    write_map(list.entities, shell.texinfos, style, materials_,
              [&](std::string_view text) { file.write(text); });
    file.close();

    report.entities = list.entities.size();
    for (const Entity& entity : list.entities) report.brushes += entity.brushes.size();
    report.notices.insert(report.notices.end(), list.notices.begin(), list.notices.end());
  }

  void extract_textures() {
    std::vector<const Material*> all;
    for (const auto& entry : materials_.all()) all.push_back(&entry.second);
    add_texture_files(outputs_, encoder_.encode(all), kind_, locations_.output());
    for (const auto& [texture, box] : skies_.all()) {
      report_.other_outputs.push_back(locations_.sky_face(box.name, "*"));
      for (std::size_t i = 0; i < SkyBox::faces.size(); ++i) {
        outputs_.add_shared(locations_.sky_face(box.name, SkyBox::faces[i].suffix),
                            write_tga(box.pictures[i]));
      }
    }
    if (options_.format != Format::quake3 || !locations_.names_folder()) return;
    outputs_.add_to_text(locations_.shaders(), [&](std::string& script) {
      add_shaders(script, materials_, skies_, locations_.folder(), options_.replace);
      if (!script.empty()) report_.other_outputs.push_back(locations_.shaders());
    });
  }

  std::span<const Job> jobs_;
  const Options& options_;
  bool is_gltf_;
  TextureKind kind_;
  bool has_sky_box_;
  TextureLocations locations_;
  TextureEncoder encoder_;
  ThingCatalog things_;
  Materials materials_;
  SkyBoxes skies_;
  Outputs outputs_;
  Report report_;
};

}  // namespace

Job job_for(const project::Project& project, std::size_t level, fs::path output,
            std::vector<int> fire) {
  const project::LevelEntry& entry = project.levels()[level];
  const auto load = [&project, level, lines = std::move(fire)] {
    return project::OpenLevel(project, level).make_world(lines).world;
  };
  return {entry.name, load, std::move(output), entry.size};
}

fs::path output_in(const fs::path& folder, std::string_view level, Format format) {
  return folder / (to_upper(file_stem(level)) + (format == Format::gltf ? ".glb" : ".map"));
}

Report convert_levels(const archive::Stack& stack, std::span<const Job> jobs,
                      const Options& options, const Progress& progress) {
  check_options(options);
  for (const Job& job : jobs) check_output(job.output, options.replace, stack);
  return Conversion(stack, jobs, options).run(progress);
}

}  // namespace sectorkit::convert
