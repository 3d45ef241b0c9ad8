sectorkit_test(check sectorkit::check)
