sectorkit_library(check sectorkit::movers sectorkit::world)
