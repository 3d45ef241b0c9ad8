sectorkit_test(regions sectorkit::cli)
