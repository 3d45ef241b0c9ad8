sectorkit_library(jedi sectorkit::archive sectorkit::world)
