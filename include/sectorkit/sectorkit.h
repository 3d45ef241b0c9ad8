/* sectorkit for C99: builds a level's nodes, blockmap and REJECT table from its lumps.
 *
 * No call prints, reads a file or lets an exception out. Threads may call at the same time. */
#pragma once

#include <stddef.h>

#include "sectorkit/export.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum sectorkit_status {
  SECTORKIT_OK = 0,
  SECTORKIT_BAD_INPUT = 1,    /* The level is damaged, or past a limit. */
  SECTORKIT_BAD_ARGUMENT = 2, /* A pointer is missing, or a setting is not known. */
  SECTORKIT_CANCELLED = 3,
  SECTORKIT_OUT_OF_MEMORY = 4,
  SECTORKIT_INTERNAL_ERROR = 5
} sectorkit_status;

enum {
  SECTORKIT_GAME_DETECT = 0,
  SECTORKIT_GAME_DOOM = 1,
  SECTORKIT_GAME_HERETIC = 2,
  SECTORKIT_GAME_HEXEN = 3,
  SECTORKIT_GAME_STRIFE = 4
};

/* Each family plays the levels of those before it. ZDOOM stands for Eternity too. */
enum {
  SECTORKIT_ENGINE_DETECT = 0,
  SECTORKIT_ENGINE_VANILLA = 1,
  SECTORKIT_ENGINE_BOOM = 2,
  SECTORKIT_ENGINE_MBF = 3,
  SECTORKIT_ENGINE_MBF21 = 4,
  SECTORKIT_ENGINE_ZDOOM = 5
};

/* AUTO is the most widely read format that holds the level. UDMF always gets one of the last two,
 * which are GL nodes. */
enum {
  SECTORKIT_NODES_AUTO = 0,
  SECTORKIT_NODES_VANILLA = 1,
  SECTORKIT_NODES_DEEP = 2,
  SECTORKIT_NODES_XNOD = 3,
  SECTORKIT_NODES_ZNOD = 4,
  SECTORKIT_NODES_XGL3 = 5,
  SECTORKIT_NODES_ZGL3 = 6
};

/* AUTO is VANILLA if that holds the level, and otherwise NONE, which is an empty lump. */
enum {
  SECTORKIT_BLOCKMAP_AUTO = 0,
  SECTORKIT_BLOCKMAP_VANILLA = 1,
  SECTORKIT_BLOCKMAP_XBM1 = 2,
  SECTORKIT_BLOCKMAP_NONE = 3
};

/* A lump that is given to a call is only read, and only until the call returns. */
typedef struct sectorkit_lump {
  const char* name; /* In any letter case. It ends at a NUL or after eight characters. */
  const void* data; /* May be null if `size` is 0. */
  size_t size;
} sectorkit_lump;

/* Gets how much of the work is done, from 0 to 1. Returns nonzero to go on, and 0 to cancel. It is
 * called from any of the threads that work, but by one at a time. */
typedef int (*sectorkit_progress)(void* context, double done);

/* Start from SECTORKIT_SETTINGS_INIT. Later versions add fields at the end, and 0 is always the
 * default, so a program and a library of different ages agree through `struct_size`. */
typedef struct sectorkit_settings {
  size_t struct_size;
  int game;            /* A SECTORKIT_GAME_ value. */
  int engine;          /* A SECTORKIT_ENGINE_ value. */
  int tight;           /* Nonzero if `definitions` are complete, so that steps may hide more. */
  int discard_effects; /* Nonzero to drop the effects of a REJECT among the level's lumps. */
  int threads;         /* 1 keeps all work on the calling thread. 0 is one for each core. */
  int node_format;     /* A SECTORKIT_NODES_ value. */
  int blockmap;        /* A SECTORKIT_BLOCKMAP_ value. */
  int best;            /* Nonzero to spend more time for the fewest segs. */
  /* The other lumps that are loaded, in order. See sectorkit_reads_lump. */
  const sectorkit_lump* definitions;
  size_t definition_count;
  sectorkit_progress progress; /* May be null. */
  void* progress_context;
} sectorkit_settings;

#define SECTORKIT_SETTINGS_INIT \
  { sizeof(sectorkit_settings), 0, 0, 0, 0, 0, 0, 0, 0, NULL, 0, NULL, NULL }

/* The lumps that a call built, or why it failed. It owns all that the calls below return. */
typedef struct sectorkit_result sectorkit_result;

/* Builds one lump, REJECT, at full size. `lumps` is one level: its marker, then its other lumps,
 * with its nodes if it has any. `settings` may be null. Whatever the status, `*result` is set and
 * is to be freed; it is null only if memory ran out. */
SECTORKIT_API sectorkit_status sectorkit_build_reject(const sectorkit_lump* lumps, size_t count,
                                                      const sectorkit_settings* settings,
                                                      sectorkit_result** result);

/* Builds the nodes and the blockmap too, and gives the whole level from its marker on. The
 * arguments are the same. Any nodes among the lumps are replaced. */
SECTORKIT_API sectorkit_status sectorkit_build_level(const sectorkit_lump* lumps, size_t count,
                                                     const sectorkit_settings* settings,
                                                     sectorkit_result** result);

/* These four take a null result too. */

/* The lumps that were built, in a WAD's order; null past the last, and after a failure. */
SECTORKIT_API const sectorkit_lump* sectorkit_result_lump(const sectorkit_result* result,
                                                          size_t index);
/* What is odd about the level, in sentences for its author; null past the last. */
SECTORKIT_API const char* sectorkit_result_notice(const sectorkit_result* result, size_t index);
/* Why the call failed, for the user. Empty if it did not, and never null. */
SECTORKIT_API const char* sectorkit_result_error(const sectorkit_result* result);
SECTORKIT_API void sectorkit_result_free(sectorkit_result* result);

/* Nonzero if a lump of this name among the definitions is read, as DEHACKED is. The others count by
 * their names alone, so they can be given without data, and need not be loaded. */
SECTORKIT_API int sectorkit_reads_lump(const char* name);

/* The library's version, as in "0.3.0". */
SECTORKIT_API const char* sectorkit_version(void);

#ifdef __cplusplus
}
#endif
