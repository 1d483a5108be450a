// The song that is playing, and its beat.
#include "vinyl.h"

#include "easy68k/frame.h"
#include "sounds.h"

kit_beat beat;
int16_t song_playing = SILENCE;

const char *song_title(int16_t song) {
    static const char *const titles[SONGS] = {
        "1. MIRROR BALL", "2. ELASTIC",  "3. LOW TIDE",   "4. GARAGE DOOR", "5. GLASS SLIPPER",
        "6. NIGHT SHIFT", "7. PORK PIE", "8. CAFE VERDE", "9. LAST BUS",    "10. ENCORE"};
    return titles[song];
}

void play_song(int16_t song) {
    if (song_playing != SILENCE)
        kit_stop(all_sounds[song_playing]);
    song_playing = song;
    if (song == SILENCE)
        return;
    kit_play(all_sounds[song]);
    beat = kit_beat_start(all_sounds[song]->tempo, KIT_TICKS_A_MINUTE);
    // What is drawn now is shown a frame later. Half a frame more puts each step on the nearest one.
    kit_beat_advance(&beat, FRAME_TICKS + FRAME_TICKS / 2);
}

void keep_time(void) {
    if (song_playing != SILENCE)
        kit_beat_advance(&beat, kit_elapsed);
}
