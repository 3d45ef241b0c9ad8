#pragma once

/* SECTORKIT_API marks a function of the shared libraries, and SECTORKIT_EXCEPTION a type that is
 * thrown out of them. Everything else in them is hidden. */
#ifndef _WIN32
#define SECTORKIT_API __attribute__((visibility("default")))
#define SECTORKIT_EXCEPTION SECTORKIT_API
#else
#ifdef SECTORKIT_EXPORTS
#define SECTORKIT_API __declspec(dllexport)
#else
#define SECTORKIT_API
#endif
#define SECTORKIT_EXCEPTION
#endif
