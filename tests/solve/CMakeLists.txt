sectorkit_test(solve sectorkit::cli)
