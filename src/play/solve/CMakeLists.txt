sectorkit_library(solve sectorkit::play sectorkit::risen3d)
