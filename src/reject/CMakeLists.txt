sectorkit_library(reject sectorkit::doom sectorkit::movers sectorkit::sight)
