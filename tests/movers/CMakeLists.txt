sectorkit_test(movers sectorkit::movers)
