sectorkit_library(solve sectorkit::play)
