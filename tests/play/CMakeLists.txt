sectorkit_test(play sectorkit::play)
