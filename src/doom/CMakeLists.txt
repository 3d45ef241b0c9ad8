sectorkit_library(doom sectorkit::geometry sectorkit::wad)
