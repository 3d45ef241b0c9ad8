sectorkit_library(doom_assets sectorkit::archive sectorkit::doom sectorkit::world)
