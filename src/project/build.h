// One build of the game whose manifest is in the current folder.
//   OUTPUT/NAME.po and the like    what was last built well; replaced only when all has succeeded
//   OUTPUT/hand-in                 the game for the machine's own tools, where they need such a folder
//   OUTPUT/work/art, sounds        the compiled art with its figures, and the converted scores
//   OUTPUT/work/cache              the results of searches
//   OUTPUT/work/game-NAME          objects, and the image while it is checked
#pragma once

#include "project/manifest.h"
#include "project/runner.h"

#define BS_HAND_IN "hand-in"

typedef struct {
    const char *name;
    size_t routines, bytes, room; // no routines: a part of the image
    int64_t slowest;              // in cycles
} bs_size;

typedef struct {
    // Given.
    const char *path, *output;
    const char *variant, *effort; // or NULL
    bool converts_only;           // the art and the scores, so that an editor finds what a source includes
    bs_runner runner;

    bs_manifest manifest;
    const bs_toolchain *toolchain;
    bs_game game;
    bs_plan plan;
    const char *art, *sounds; // folders
    bs_strings files;         // that go beside the image
    size_t conversions;       // the first commands, which convert the art and the scores
    bs_ledger ledger;

    // Found.
    const char *image; // in the output
    BS_VECTOR(bs_size) sizes;
    size_t bytes;
    bool has_hand_in;
    bool changed; // something in the output was replaced
} bs_build;

// Reads the manifest and works out the commands, and changes no file.
bool bs_plan_build(bs_build *build, bs_diagnostics *diagnostics);
bool bs_run_build(bs_build *build, bs_diagnostics *diagnostics);
void bs_build_free(bs_build *build);

// After bs_run_build, or a failure before it: the files and folders whose change calls for another build.
void bs_add_watched(const bs_build *build, bool failed, bs_strings *watched);

// ---- Between the parts ----

// Works out the commands anew, as when the toolchain has changed the art's options.
bool bs_plan_commands(bs_build *build, bs_diagnostics *diagnostics);

// Tells the host of the command that failed, and reports that, with its cause if the build can see one.
void bs_report_failure(bs_build *build, bs_diagnostics *diagnostics);

// The commands for the [check] sections, once the files are beside the image.
void bs_plan_checks(bs_build *build, const bs_strings *staged, bs_diagnostics *diagnostics);

// Writes, all together or not at all, those files whose places do not hold them already.
bool bs_write_changed(bs_build *build, const bs_files *files, bool *any, bs_diagnostics *diagnostics);

// `products` are the image and the files that go beside it.
bool bs_write_hand_in(bs_build *build, const bs_strings *products, bs_diagnostics *diagnostics);

// Fills `sizes` and `bytes`, and holds them to the budgets.
bool bs_weigh_build(bs_build *build, bs_diagnostics *diagnostics);
