sectorkit_test(archive sectorkit::archive)
