#pragma once

#include <string>
#include <vector>

#include "fuzz/parts.hpp"
#include "fuzz/target.hpp"
#include "play/rules/rules.hpp"

/// Carries a level on into the products, where hostile numbers do their harm. An input's part USE
/// names one product, so that the fuzzer can spend its time on those that have most to show.
namespace sectorkit::fuzz {

/// USE is "reject", "tight", "check", "play", or one of `use_world`'s.
void use_doom_level(const Parts& parts);
void use_doom_level(const doom::Level& level, std::string_view use,
                    const play::GameSetup& game = {});

/// For the stack's first level. `use` is "map", "gltf", "regions" or "check".
void use_world(const archive::Stack& stack, std::string_view use);

[[nodiscard]] Blob for_use(const std::string& use, const Parts& parts);
/// Adds a seed for each use.
void add_doom_seeds(std::vector<Seed>& seeds, const std::string& name, const doom::Level& level);
void add_world_seeds(std::vector<Seed>& seeds, const std::string& name, const Parts& files);

}  // namespace sectorkit::fuzz
