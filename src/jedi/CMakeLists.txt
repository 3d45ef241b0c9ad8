sectorkit_library(jedi sectorkit::archive)
