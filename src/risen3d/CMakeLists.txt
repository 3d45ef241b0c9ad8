sectorkit_library(risen3d sectorkit::doom_assets sectorkit::play)
