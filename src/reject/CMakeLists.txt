sectorkit_library(reject sectorkit::doom)
