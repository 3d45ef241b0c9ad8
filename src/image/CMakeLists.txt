sectorkit_library(image sectorkit::base)
