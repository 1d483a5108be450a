// The compiler's src/targets/gba/sound.c describes the data.
// SPDX-License-Identifier: 0BSD
#include "sound.h"

#include "hardware.h"

enum { SQUARE_1, SQUARE_2, WAVE, NOISE, GENERATORS, RESTART = 0x8000 };

// In kit_sound_registers.
enum { SWEEP, WAVE_CONTROL = 8, ROUTING = 16, MIX, POWER, WAVE_SAMPLES = 24 };
static const uint8_t volume_registers[] = {1, 4, 9, 12}, frequency_registers[] = {2, 6, 10, 14};

// 32 samples of four bits, the first in the top half of the first byte: square, pulse, triangle and saw.
static const uint16_t waves[][8] = {
    {0xDDDD, 0xDDDD, 0xDDDD, 0xDDDD, 0x2222, 0x2222, 0x2222, 0x2222},
    {0xDDDD, 0xDDDD, 0x2222, 0x2222, 0x2222, 0x2222, 0x2222, 0x2222},
    {0x2301, 0x6745, 0xAB89, 0xEFCD, 0xDCFE, 0x98BA, 0x5476, 0x1032},
    {0x1100, 0x3322, 0x5544, 0x7766, 0x9988, 0xBBAA, 0xDDCC, 0xFFEE},
};

typedef struct {
    uint16_t frames, volume, frequency;
} step;

typedef struct {
    uint32_t wave;
    step steps[];
} track;

struct kit_sound {
    uint32_t offsets[GENERATORS];
};

typedef struct {
    const track *playing; // or NULL
    const step *next;
    int frames_left;
} cursor;

static cursor music_cursors[GENERATORS], effect_cursors[GENERATORS];
static bool music_paused;
static const uint16_t *loaded_wave;

static void silence(int generator) {
    kit_sound_registers[volume_registers[generator]] = 0;
    kit_sound_registers[frequency_registers[generator]] = RESTART;
}

static void load_wave(const uint16_t *wave) {
    if (wave == loaded_wave)
        return;
    kit_sound_registers[WAVE_CONTROL] = 0x40; // stopped, on the second bank, so that the first can be written
    for (int i = 0; i < 8; i++)
        kit_sound_registers[WAVE_SAMPLES + i] = wave[i];
    kit_sound_registers[WAVE_CONTROL] = 0x80;
    loaded_wave = wave;
}

// A track that is not heard keeps its place, and is heard again from its next note.
static void advance(cursor *at, int generator, bool heard) {
    if (--at->frames_left > 0)
        return;
    if (!at->next->frames && !at->next->volume) {
        at->playing = 0;
        if (heard)
            silence(generator);
        return;
    }
    const step *now = at->next->frames ? at->next : at->playing->steps;
    at->next = now + 1;
    at->frames_left = now->frames;
    if (!heard)
        return;
    if (generator == WAVE)
        load_wave(waves[at->playing->wave]);
    if (generator == WAVE || now->frequency & RESTART) // the others fade by themselves
        kit_sound_registers[volume_registers[generator]] = now->volume;
    kit_sound_registers[frequency_registers[generator]] = now->frequency;
}

void kit_sound_tick(void) {
    for (int i = 0; i < GENERATORS; i++) {
        if (effect_cursors[i].playing)
            advance(&effect_cursors[i], i, true);
        if (music_cursors[i].playing && !music_paused)
            advance(&music_cursors[i], i, !effect_cursors[i].playing);
    }
}

static void start(cursor *cursors, const kit_sound *sound) {
    kit_sound_registers[POWER] = 0x80;
    kit_sound_registers[ROUTING] = 0xFF77; // all four to both sides, at full volume
    kit_sound_registers[MIX] = 2;
    kit_sound_registers[SWEEP] = 8; // none
    kit_interrupts_on = 0;
    __asm__ volatile("" ::: "memory");
    for (int i = 0; i < GENERATORS; i++)
        if (sound && sound->offsets[i]) {
            const track *its = (const track *)((const char *)sound + sound->offsets[i]);
            cursors[i] = (cursor){its, its->steps, 0};
        } else if (cursors == music_cursors) {
            cursors[i].playing = 0;
        }
    __asm__ volatile("" ::: "memory");
    kit_interrupts_on = 1;
}

void kit_pause_music(bool paused) {
    music_paused = paused;
    for (int i = 0; i < GENERATORS && paused; i++)
        if (!effect_cursors[i].playing)
            silence(i);
}

void kit_music(const kit_sound *music) {
    kit_pause_music(true);
    start(music_cursors, music);
    kit_pause_music(false);
}

void kit_play(const kit_sound *effect) {
    start(effect_cursors, effect);
}
