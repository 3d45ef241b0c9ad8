sectorkit_test(risen3d sectorkit::cli)
