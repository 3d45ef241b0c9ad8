sectorkit_library(risen3d sectorkit::movers sectorkit::world)
