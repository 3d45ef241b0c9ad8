sectorkit_test(base sectorkit::base)
