/* Builds a level's REJECT table in memory, as a source port would while it loads the level.
 *
 *   load_level WAD LEVEL [TABLE]     also writes the table's bytes to the file TABLE */
#include <sectorkit/sectorkit.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void fail(const char* why) {
  fprintf(stderr, "%s\n", why);
  exit(2);
}

/* From here to `main` stands in for a port's own WAD code. */

static unsigned char* read_whole(const char* path, size_t* size) {
  FILE* file = fopen(path, "rb");
  if (!file || fseek(file, 0, SEEK_END) != 0 || ftell(file) < 12) fail("cannot read the WAD");
  *size = (size_t)ftell(file);
  rewind(file);
  unsigned char* bytes = malloc(*size);
  if (!bytes || fread(bytes, 1, *size, file) != *size) fail("cannot read the WAD");
  fclose(file);
  return bytes;
}

static size_t number_at(const unsigned char* at) {
  return (size_t)at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

static sectorkit_lump* read_directory(const unsigned char* wad, size_t size, size_t* count) {
  const size_t start = number_at(wad + 8);
  *count = number_at(wad + 4);
  if (start > size || *count > (size - start) / 16) fail("the WAD is damaged");
  sectorkit_lump* lumps = calloc(*count + 1, sizeof *lumps);
  if (!lumps) fail("out of memory");
  for (size_t i = 0; i < *count; ++i) {
    const unsigned char* entry = wad + start + 16 * i;
    const size_t length = number_at(entry + 4);
    const size_t offset = length ? number_at(entry) : 0;
    if (offset > size || length > size - offset) fail("the WAD is damaged");
    lumps[i] = (sectorkit_lump){(const char*)entry + 8, wad + offset, length};
  }
  return lumps;
}

static int is_named(const sectorkit_lump* lump, const char* name) {
  return strncmp(lump->name, name, 8) == 0;
}

/* How many of the `left` lumps from a marker on are its level's. */
static size_t level_length(const sectorkit_lump* marker, size_t left) {
  if (left > 1 && is_named(marker + 1, "TEXTMAP")) {
    size_t length = 2;
    while (length < left && !is_named(marker + length - 1, "ENDMAP")) ++length;
    return length;
  }
  if (left > 11 && is_named(marker + 11, "BEHAVIOR")) return 12;
  return left < 11 ? left : 11;
}

int main(int argc, char** argv) {
  if (argc < 3 || argc > 4) fail("usage: load_level WAD LEVEL [TABLE]");
  size_t size, count, marker = 0;
  unsigned char* wad = read_whole(argv[1], &size);
  sectorkit_lump* lumps = read_directory(wad, size, &count);
  while (marker < count && !is_named(lumps + marker, argv[2])) ++marker;
  if (marker == count) fail("the WAD has no such level");

  /* The part to copy into a port. */
  sectorkit_settings settings = SECTORKIT_SETTINGS_INIT;
  settings.definitions = lumps;
  settings.definition_count = count;
  sectorkit_result* result;
  if (sectorkit_build_reject(lumps + marker, level_length(lumps + marker, count - marker),
                             &settings, &result) != SECTORKIT_OK) {
    fail(sectorkit_result_error(result));
  }
  const sectorkit_lump* table = sectorkit_result_lump(result, 0);

  printf("%s: a table of %lu bytes\n", argv[2], (unsigned long)table->size);
  if (argc == 4) {
    FILE* file = fopen(argv[3], "wb");
    if (!file || fwrite(table->data, 1, table->size, file) != table->size || fclose(file) != 0) {
      fail("cannot write the table");
    }
  }
  sectorkit_result_free(result);
  free(lumps);
  free(wad);
  return 0;
}
