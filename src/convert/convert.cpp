#include "convert/convert.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "convert/gltf.hpp"
#include "convert/map_writer.hpp"
#include "convert/region_nodes.hpp"
#include "convert/texture_files.hpp"
#include "regions/file.hpp"
#include "world/overlaps.hpp"
#include "world/start.hpp"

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
    throw InputError("--textures", "glTF holds only png textures, or none");
  }
  if (options.format != Format::gltf && !options.regions.empty()) {
    throw InputError("--regions", "is for glTF; name a .glb, or pass --format gltf");
  }
}

ThingTable thing_table_of(const Options& options) {
  if (options.thing_table.empty())
    return {ThingTable::built_in(options.format), "the built-in table"};
  return {read_file(options.thing_table).text(), options.thing_table.string()};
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

bool is_skipped(world::Facet::Part part, const Skip& skip) {
  return std::array{skip.floors, skip.ceilings, skip.walls, skip.masks,
                    false}[static_cast<std::size_t>(part)];
}

class Conversion {
 public:
  Conversion(const archive::Stack& stack, std::span<const Job> jobs, const Options& options)
      : stack_(stack),
        jobs_(jobs),
        options_(options),
        is_gltf_(options.format == Format::gltf),
        kind_(options.textures.value_or(is_gltf_ ? TextureKind::png : TextureKind::none)),
        palette_(target_palette(kind_, options.palette, stack)),
        things_(thing_table_of(options)),
        materials_(options.format, kind_),
        files_(jobs.size()),
        models_(jobs.size()) {
    report_.levels.resize(jobs.size());
    choose_texture_places();
  }

  Report run(const Progress& progress) && {
    for (const Job& job : jobs_) check_output(job.output, options_.replace, stack_);
    parallel_for(jobs_.size(), [&](std::size_t job) {
      convert_level(job);
      progress.advance(0.8 / size32(jobs_));
    });
    EncodedTextures textures;
    if (kind_ != TextureKind::none) {
      textures = encode_textures(materials_, kind_, palette_, folder_);
      report_.textures = textures.files.size();
      report_.notices = textures.notices;
    }
    // Also without extraction, since a texture's size decides where it lies.
    if (const auto notice = missing_textures_notice(materials_)) report_.notices.push_back(*notice);
    if (is_gltf_) {
      parallel_for(jobs_.size(), [&](std::size_t job) {
        const Model model = std::move(models_[job]);
        Glb glb = write_glb(model.world, model.scene, {model.world, options_}, materials_,
                            textures.files);
        files_[job].pieces = std::move(glb.pieces);
        report_.levels[job].triangles = glb.triangles;
      });
    } else if (kind_ != TextureKind::none) {
      add_texture_files(textures);
    }
    progress.advance(0.2);
    write_outputs(files_, options_.replace, stack_);
    return std::move(report_);
  }

 private:
  /// What a glTF needs, kept until the textures of all levels are made.
  struct Model {
    world::World world;
    Scene scene;
  };

  [[nodiscard]] bool is_wad() const {
    return kind_ == TextureKind::wad2 || kind_ == TextureKind::wad3;
  }
  [[nodiscard]] bool names_folder() const {
    return options_.format == Format::quake2 || options_.format == Format::quake3;
  }

  void choose_texture_places() {
    fs::path place = options_.texture_output;
    folder_ = options_.texture_folder;
    std::ranges::replace(folder_, '\\', '/');
    if (folder_.empty() && !place.empty() && !is_wad()) {
      folder_ = (place / "").parent_path().filename().string();
    }
    while (folder_.ends_with('/')) folder_.pop_back();
    if (folder_.empty() || folder_ == "." || folder_ == "..") folder_ = "sectorkit";
    const auto is_odd = [](unsigned char c) {
      return c <= ' ' || c == '"' || c == ';' || c == '*';
    };
    if (names_folder() &&
        (std::ranges::any_of(folder_, is_odd) || folder_.find("//") != std::string::npos)) {
      throw InputError(printable(folder_),
                       "a map cannot name this texture folder; use letters and digits");
    }
    if (kind_ == TextureKind::none || is_gltf_ || jobs_.empty()) return;

    const fs::path& first = jobs_[0].output;
    if (place.empty() && is_wad()) {
      place = first.parent_path() /
              (jobs_.size() == 1 ? first.stem().string() + "-textures.wad" : "textures.wad");
    } else if (place.empty()) {
      place = first.parent_path() / "textures";
      // Only a name is taken from the folder, so that it cannot lead elsewhere.
      if (names_folder()) place /= fs::path(folder_).filename();
    }
    report_.texture_output = place;
  }

  [[nodiscard]] std::string texture_reference(const Job& job) const {
    if (names_folder()) return folder_;
    if (!options_.texture_folder.empty() || !is_wad()) return options_.texture_folder;
    return fs::absolute(report_.texture_output)
        .lexically_normal()
        .lexically_proximate(fs::absolute(job.output).parent_path().lexically_normal())
        .generic_string();
  }

  void convert_level(std::size_t job) {
    world::World world = jobs_[job].level.load(options_.load);
    LevelReport& report = report_.levels[job];
    report = {.name = jobs_[job].level.name,
              .output = jobs_[job].output,
              .repairs = world.repairs,
              .notices = world.notices};
    files_[job].path = jobs_[job].output;
    if (options_.skip.movers) world.movers.clear();
    if (is_gltf_) {
      make_model(job, std::move(world));
    } else {
      make_map(job, std::move(world));
    }
    if (!report.overlaps.empty()) report.notices.push_back(overlap_notice(report.overlaps));
  }

  void make_model(std::size_t job, world::World world) {
    const world::Plan plan(world.sectors, world.where);
    report_.levels[job].overlaps = find_overlaps(world, plan);
    std::vector<world::Facet> facets = visible_facets(world, plan);
    std::erase_if(facets,
                  [&](const world::Facet& facet) { return is_skipped(facet.part, options_.skip); });
    if (options_.skip.things) {
      std::erase_if(world.things,
                    [](const world::Thing& thing) { return thing.role == world::Role::other; });
    }
    report_.levels[job].entities = world.things.size();
    Scene scene;
    if (options_.regions.empty()) {
      scene.nodes.push_back({world.name, std::move(facets)});
    } else {
      const regions::RegionsFile file = regions::load_regions(options_.regions);
      if (const auto notice = match_level(file, regions::Scenery(world))) {
        report_.levels[job].notices.push_back(*notice);
      }
      scene = scene_by_region(file.regions, facets, {world, options_});
    }
    add_materials(materials_, world, scene);
    models_[job] = {std::move(world), std::move(scene)};
  }

  void make_map(std::size_t job, world::World world) {
    LevelReport& report = report_.levels[job];
    if (std::ranges::count(world.things, world::Role::player_start, &world::Thing::role) == 0) {
      if (const std::optional<world::Thing> start = default_start(world)) {
        world.things.push_back(*start);
        ++report.repairs["missing player start"];
      }
    }
    Shell shell(world, options_);
    report.overlaps = find_overlaps(world, shell.plan);
    add_slabs(shell);
    if (!options_.skip.walls) add_outer_walls(shell);
    add_panels(shell);
    for (const world::Solid& solid : world.solids) add_solid(shell.brushes, solid, shell.finishes);

    const MapStyle style{options_.format, {world, options_}, texture_reference(jobs_[job])};
    EntityList list;
    add_brush_entities(list, shell, style.placement);
    add_point_entities(list, world, options_, style.placement, things_);
    files_[job].pieces = write_map(list.entities, shell.finishes, style, materials_);

    report.entities = list.entities.size();
    for (const Entity& entity : list.entities) report.brushes += entity.brushes.size();
    report.notices.insert(report.notices.end(), list.notices.begin(), list.notices.end());
    if (const auto notice = style.placement.range_notice(options_))
      report.notices.push_back(*notice);
  }

  void add_texture_files(const EncodedTextures& textures) {
    for (OutputFile& file : texture_files(textures, kind_, report_.texture_output)) {
      files_.push_back(std::move(file));
    }
    const std::string script = shader_script(materials_, folder_);
    if (options_.format == Format::quake3 && !script.empty()) {
      const std::string name = safe_name(fs::path(folder_).filename().string(), 32) + ".shader";
      files_.push_back({jobs_[0].output.parent_path() / "scripts" / name, {Blob::own(script)}});
    }
  }

  const archive::Stack& stack_;
  std::span<const Job> jobs_;
  const Options& options_;
  bool is_gltf_;
  TextureKind kind_;
  image::Palette palette_;
  ThingTable things_;
  Materials materials_;
  std::string folder_;             ///< Below "textures", for Quake II and III.
  std::vector<OutputFile> files_;  ///< One per job, and then the textures.
  std::vector<Model> models_;
  Report report_;
};

}  // namespace

std::vector<Job> jobs_in_folder(std::span<const levels::Entry> levels, const fs::path& folder,
                                Format format) {
  std::vector<Job> jobs;
  for (const levels::Entry& level : levels) {
    const std::string name = to_upper(safe_name(level.name, 64));
    jobs.push_back({level, folder / (name + (format == Format::gltf ? ".glb" : ".map"))});
  }
  return jobs;
}

Report convert_levels(const archive::Stack& stack, std::span<const Job> jobs,
                      const Options& options, const Progress& progress) {
  check_options(options);
  return Conversion(stack, jobs, options).run(progress);
}

}  // namespace sectorkit::convert
