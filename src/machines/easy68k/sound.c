// The sound tasks: Windows' one-voice player, and DirectMusic, which mixes.
#include "machines/easy68k/state.h"

enum { PLAY, LOOP, STOP, STOP_ALL, NO_SLOT = -1 };
enum { INTEGERS = 1, FLOATS = 3, EXTENSIBLE = 0xFFFE };

// ---- WAV files ----

static int sample_at(const uint8_t *bytes, uint32_t size, uint32_t format) {
    if (format == INTEGERS)
        return size == 1 ? (*bytes - 128) * 256 : (int16_t)(bytes[size - 1] << 8 | bytes[size - 2]);
    float value;
    memcpy(&value, bytes, sizeof value);
    return value >= 1 ? INT16_MAX : value > -1 ? (int)(value * INT16_MAX) : -INT16_MAX;
}

static bs_reader find_chunk(const bs_buffer *file, const char *name) {
    bs_reader rest = {file->data, file->size};
    const uint8_t *heading = bs_take(&rest, 12);
    if (!heading || memcmp(heading, "RIFF", 4) != 0 || memcmp(heading + 8, "WAVE", 4) != 0)
        return (bs_reader){0};
    while ((heading = bs_take(&rest, 4))) {
        size_t size = bs_take_le(&rest, 4);
        if (memcmp(heading, name, 4) == 0)
            return (bs_reader){rest.data, BS_MIN(size, rest.left)};
        if (!bs_take(&rest, size + size % 2))
            break;
    }
    return (bs_reader){0};
}

static void decode(const bs_buffer *file, easy_wave *wave) {
    bs_reader about = find_chunk(file, "fmt "), data = find_chunk(file, "data");
    uint32_t format = bs_take_le(&about, 2), channels = bs_take_le(&about, 2), rate = bs_take_le(&about, 4);
    bs_take(&about, 6);
    uint32_t size = (bs_take_le(&about, 2) + 7) / 8;
    if (format == EXTENSIBLE && bs_take(&about, 8))
        format = bs_take_le(&about, 2);
    if (!channels || channels > 8 || !rate || rate > 400000 || !size ||
        !(format == INTEGERS ? size <= 4 : format == FLOATS && size == 4))
        return;
    wave->rate = rate;
    wave->count = data.left / size / channels;
    wave->samples = bs_alloc(wave->count + 1, sizeof *wave->samples);
    for (size_t i = 0; i < wave->count; i++) {
        int sum = 0;
        for (size_t channel = 0; channel < channels; channel++)
            sum += sample_at(data.data + (i * channels + channel) * size, size, format);
        wave->samples[i] = (int16_t)(sum / (int)channels);
    }
}

// Its number from 1, or 0.
static size_t named_wave(easy_machine *easy) {
    easy_sound *sound = &easy->sound;
    char *name = bs_easy_text(easy, 1, EASY_LONGEST_NAME);
    size_t file = bs_easy_file(easy, name), number = 0;
    while (number < sound->waves.count && sound->waves.at[number].file != file)
        number++;
    if (number == sound->waves.count) {
        BS_APPEND(sound->waves)->file = file;
        if (file)
            decode(&easy->files.known.at[file - 1].contents, &sound->waves.at[number]);
    }
    bool playable = sound->waves.at[number].count;
    if (file && !playable)
        bs_warn_once(&easy->machine,
                     easy->files.known.at[file - 1].exists
                         ? "\"%s\" is not an uncompressed WAV file, so it is silent"
                         : "there is no sound file \"%s\"",
                     name);
    free(name);
    return playable ? number + 1 : 0;
}

// ---- Voices ----

static int next_sample(const easy_sound *sound, easy_voice *voice) {
    const easy_wave *wave = &sound->waves.at[voice->wave - 1];
    uint64_t place = voice->played++ * wave->rate, whole = place / BS_SAMPLE_RATE;
    if (whole >= wave->count && !voice->loops) {
        voice->wave = 0;
        return 0;
    }
    const int16_t *pair = &wave->samples[whole % wave->count];
    return pair[0] + (int)((pair[1] - pair[0]) * (int64_t)(place % BS_SAMPLE_RATE) / BS_SAMPLE_RATE);
}

void bs_easy_mix(easy_machine *easy) {
    easy_sound *sound = &easy->sound;
    easy_voice *playing[EASY_VOICES];
    int count = 0;
    for (int i = 0; i < EASY_VOICES; i++)
        if (sound->voices[i].wave)
            playing[count++] = &sound->voices[i];
    for (uint64_t due = bs_easy_now(easy) * BS_SAMPLE_RATE / (uint64_t)easy->speed; sound->samples < due;
         sound->samples++) {
        int sum = 0;
        for (int i = 0; i < count; i++)
            sum += playing[i]->wave ? next_sample(sound, playing[i]) : 0;
        *BS_APPEND(easy->machine.sound) = (int16_t)BS_MAX(BS_MIN(sum, INT16_MAX), INT16_MIN);
    }
}

// The one voice is never interrupted. DirectMusic gives up its oldest.
static bool start(easy_sound *sound, bool mixing, easy_voice started) {
    easy_voice *voice = &sound->voices[mixing];
    for (int i = 2; i < EASY_VOICES && mixing && voice->wave; i++)
        if (!sound->voices[i].wave || sound->voices[i].played > voice->played)
            voice = &sound->voices[i];
    if (!started.wave || (!mixing && voice->wave))
        return false;
    *voice = started;
    return true;
}

static bool control(easy_sound *sound, bool mixing, int slot, uint32_t action) {
    size_t wave = sound->slots[mixing][slot];
    if (action == PLAY || action == LOOP)
        return start(sound, mixing, (easy_voice){wave, slot, action == LOOP});
    if (action > STOP_ALL || (!wave && (mixing || action == STOP)))
        return false;
    for (int i = mixing; i < (mixing ? EASY_VOICES : 1); i++)
        if (action == STOP_ALL || sound->voices[i].slot == slot)
            sound->voices[i].wave = 0;
    return true;
}

bool bs_easy_sound_task(easy_machine *easy, int task) {
    if (task < 70 || task > 77)
        return false;
    easy_sound *sound = &easy->sound;
    bool mixing = task == 77 || (task >= 73 && task <= 75), done;
    int slot = (uint8_t)easy->cpu->r[1];
    bs_easy_mix(easy);
    if (task == 70 || task == 73)
        done = start(sound, mixing, (easy_voice){named_wave(easy), NO_SLOT});
    else if (task == 71 || task == 74)
        done = (sound->slots[mixing][slot] = named_wave(easy));
    else
        done = control(sound, mixing, slot, task >= 76 ? easy->cpu->r[2] : PLAY);
    if (task != 71)
        bs_easy_result(easy, 0, done, 2);
    return true;
}

void bs_easy_transfer_sound(easy_sound *sound, bs_snapshot *snapshot) {
    size_t count = sound->waves.count;
    BS_TRANSFER_MEMBERS(snapshot, sound, slots, samples);
    BS_TRANSFER(snapshot, count);
    for (; sound->waves.count > count; sound->waves.count--)
        free(sound->waves.at[sound->waves.count - 1].samples);
    for (size_t i = 0; i < count; i++) {
        easy_wave *wave = i < sound->waves.count ? &sound->waves.at[i] : BS_APPEND(sound->waves);
        BS_TRANSFER(snapshot, wave->file);
        BS_TRANSFER_MEMBERS(snapshot, wave, count, rate);
        size_t size = (wave->count + 1) * sizeof *wave->samples; // a silent one follows the last
        if (!wave->count)
            continue;
        wave->samples = bs_resize(wave->samples, size);
        bs_transfer(snapshot, wave->samples, size);
    }
}

void bs_easy_free_sound(easy_sound *sound) {
    BS_EACH(easy_wave, wave, sound->waves)
        free(wave->samples);
    free(sound->waves.at);
}
