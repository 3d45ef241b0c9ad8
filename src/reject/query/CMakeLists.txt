sectorkit_library(reject_query sectorkit::image sectorkit::reject)
