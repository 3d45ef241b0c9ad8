sectorkit_test(cli sectorkit::cli)
