// One run of an image: where its input comes from, when it ends, and what is kept of it.
#pragma once

#include "base/file.h"
#include "machines/machine.h"
#include "player/film.h"
#include "player/presets.h"
#include "player/replay.h"

typedef struct {
    const char *path;
    const bs_settings *settings;
    bs_diagnostics *diagnostics;
    bs_machine *machine;
    bool replaying, keeps_sound;
    bool keeping;       // the frame under way is being recorded
    bs_input held;      // as last given to the guest
    int frames_loading; // in a row
    bs_replay replay, recorded;
    int frames, from;     // 0 frames: no limit
    int keys[BS_KEYS];    // what each of the host's keys stands for
    bs_terminal terminal; // the user's, which the guest reaches through the session
    bs_buffer output;     // what the guest has printed, up to a limit
    bool in_line;         // the last of it was no line's end
    uint32_t presets_at;  // while the machine has a breakpoint
    bs_blank_watch *blank_watch;
    bs_file_log files; // that were read to open it
    bs_stream trace;
    bs_film *film;
    BS_VECTOR(int16_t) sound;
} bs_session;

extern const bs_option bs_session_options[];

// The session must stay where it is, and be freed whether or not this succeeds.
bool bs_session_open(bs_session *session, const char *path, const bs_settings *settings,
                     bs_diagnostics *diagnostics);
void bs_session_use_terminal(bs_session *session, bs_terminal terminal);
bool bs_session_is_over(const bs_session *session);

// `live` is what the player holds; a replay overrides it while it lasts.
void bs_session_step(bs_session *session, const bs_input *live);

// The two halves of that, for a caller that runs the frame itself: its input, and what follows it.
bs_input bs_session_input(bs_session *session, const bs_input *live);
void bs_session_end_frame(bs_session *session);

// Writes what was asked for, after a guest's fault too: that is when a screenshot or a replay helps most.
void bs_session_save(bs_session *session);
void bs_session_free(bs_session *session);
