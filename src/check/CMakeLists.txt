sectorkit_library(check sectorkit::play sectorkit::risen3d sectorkit::world)
