sectorkit_library(convert sectorkit::project)
target_link_libraries(sectorkit_convert PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
