sectorkit_library(io sectorkit::base)
