sectorkit_library(reject sectorkit::doom sectorkit::play sectorkit::sight)
