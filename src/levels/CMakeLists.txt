sectorkit_library(levels sectorkit::doom sectorkit::world)
