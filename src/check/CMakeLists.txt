sectorkit_library(check sectorkit::movers)
