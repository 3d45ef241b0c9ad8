sectorkit_library(regions sectorkit::check sectorkit::levels sectorkit::sight)
target_link_libraries(sectorkit_regions PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
