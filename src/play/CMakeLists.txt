sectorkit_library(play sectorkit::doom)
