// Which files in a build's output folder Blitsmith wrote. A build removes and replaces no others, since that
// folder may be one that the user keeps things in.
//
// The list is the file .blitsmith-files there. A path is entered before it is written, so that a build which
// is killed leaves nothing that the next one would take for the user's.
#pragma once

#include "base/file.h"

typedef struct {
    const char *folder;
    bs_strings names; // from the folder
    bool is_new;      // there was no list, so the names were worked out from what lies there
    bool changed;     // since it was saved
} bs_ledger;

// `extension` is that of the machine's images.
bool bs_open_ledger(bs_ledger *ledger, const char *folder, const char *extension,
                    bs_diagnostics *diagnostics);
void bs_ledger_free(bs_ledger *ledger);

bool bs_ledger_has(const bs_ledger *ledger, const char *path);

// Each ignores a path outside the folder. The first is for a file that is known to be ours; the second
// refuses if a file that is not lies there.
void bs_ledger_add(bs_ledger *ledger, const char *path);
bool bs_ledger_claim(bs_ledger *ledger, const char *path, bs_diagnostics *diagnostics);

// Removes our files in one folder, but for those that are `kept`.
void bs_remove_our_files(const bs_ledger *ledger, const char *folder, const bs_strings *kept);

// So that a user may put a file where one of ours once was.
void bs_forget_missing_files(bs_ledger *ledger);
bool bs_save_ledger(bs_ledger *ledger, bs_diagnostics *diagnostics);
