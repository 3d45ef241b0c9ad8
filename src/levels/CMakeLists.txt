sectorkit_library(levels sectorkit::buildengine sectorkit::doom sectorkit::jedi sectorkit::movers sectorkit::risen3d sectorkit::world)
