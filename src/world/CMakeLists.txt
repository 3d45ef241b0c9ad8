sectorkit_library(world sectorkit::geometry sectorkit::image)
