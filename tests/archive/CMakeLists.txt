find_package(BZip2 REQUIRED)
sectorkit_test(archive sectorkit::archive BZip2::BZip2 ZLIB::ZLIB)
