sectorkit_test(reject sectorkit::reject)
