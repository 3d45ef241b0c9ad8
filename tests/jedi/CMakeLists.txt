sectorkit_test(jedi sectorkit::jedi)
