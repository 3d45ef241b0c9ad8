sectorkit_test(convert sectorkit::convert)
