sectorkit_test(sight sectorkit::reject)
