sectorkit_library(check sectorkit::movers sectorkit::risen3d sectorkit::world)
