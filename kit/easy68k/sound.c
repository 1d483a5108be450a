// SPDX-License-Identifier: 0BSD
#include "easy68k/sound.h"

#include "easy68k/tasks.h"

#include <stddef.h>

enum { LOAD_SOUND = 74, CONTROL_SOUND = 77 };
enum { ONCE, LOOP, STOP };

const kit_sound *kit_load_sounds(const kit_sound *const *sounds) {
    const kit_sound *failed = NULL;
    for (; *sounds; sounds++)
        if (!(uint16_t)kit_task(LOAD_SOUND, (*sounds)->slot, 0, (*sounds)->file).d0 && !failed)
            failed = *sounds;
    return failed;
}

void kit_play(const kit_sound *sound) {
    kit_task(CONTROL_SOUND, sound->slot, sound->loops ? LOOP : ONCE, NULL);
}

void kit_stop(const kit_sound *sound) {
    kit_task(CONTROL_SOUND, sound->slot, STOP, NULL);
}
