// What the screens, the stage and the music share.
#pragma once

#include "beat.h"
#include "rules.h"

extern show_state show;

// What can wait, or go unseen, does so then.
static inline bool stage_is_busy(void) {
    return show.falling.count >= 3;
}

// music.c
extern kit_beat beat;
extern int16_t song_playing;
void play_song(int16_t song); // or SILENCE
const char *song_title(int16_t song);
void keep_time(void);

// view.c
const char *load_records(void); // NULL, or what is wrong with records.bmp
void free_records(void);
void draw_record(bool broken, int turn, int x, int y);
void add_spark(bool golden, int16_t x, int16_t y);

// Begins a screen, with what `paint` draws standing above the dancer's head. It may be NULL.
void set_scene(void (*paint)(void));
void draw_frame(void);

// house.c: all that lies around the stage.
void set_ticker(const char *text);
void reset_house(void);
void update_house(void);
void draw_house(void);
