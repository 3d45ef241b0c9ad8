sectorkit_test(doom sectorkit::doom)
