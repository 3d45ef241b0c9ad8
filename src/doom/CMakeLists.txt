sectorkit_library(doom sectorkit::archive sectorkit::geometry sectorkit::world)
