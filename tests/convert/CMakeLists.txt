sectorkit_test(convert sectorkit::cli)
