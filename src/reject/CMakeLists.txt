sectorkit_library(reject sectorkit::doom sectorkit::sight)
