sectorkit_library(regions sectorkit::sight sectorkit::world)
target_link_libraries(sectorkit_regions PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
