sectorkit_test(convert sectorkit::convert nlohmann_json::nlohmann_json)
