sectorkit_library(movers sectorkit::doom)
