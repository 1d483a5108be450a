#include "art/score.h"

#include "base/text.h"

#include <ctype.h>
#include <math.h>

enum { LONGEST_WORD = 48, DEEPEST = 16, MOST_NOTES = 100000, MOST_SOUNDS = 1000, LONGEST_SECONDS = 600 };

typedef struct {
    const char *path, *next;
    int line;
    char word[LONGEST_WORD + 1];
    bs_score *score;
    bs_diagnostics *diagnostics;
    bs_sound *sound;
    bs_voice *voice;
    // What a note takes when it does not say.
    int octave, volume, fade;
    double length; // in whole notes
    size_t repeats[DEEPEST];
    int depth;
} parser;

static bool fail(const parser *parse, const char *format, ...) BS_PRINTF(2, 3);
static bool fail(const parser *parse, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *message = bs_vformat(format, arguments);
    va_end(arguments);
    bs_report(parse->diagnostics, BS_BAD_INPUT, "%s:%d: %s.", parse->path, parse->line, message);
    free(message);
    return false;
}

// Brackets part words as blanks and bar lines do. A "#" begins a comment only where a word could.
static bool next_word(parser *parse) {
    const char *at = parse->next;
    int line = parse->line;
    while (*at == '#' || *at == '|' || isspace((unsigned char)*at)) {
        line += *at == '\n';
        at += *at == '#' ? strcspn(at, "\n") : 1;
    }
    size_t length = !*at ? 0 : *at == '[' ? 1 : 1 + strcspn(at + 1, " \t\n|[]");
    for (size_t i = 0; i <= BS_MIN(length, LONGEST_WORD); i++)
        parse->word[i] = (char)(i < BS_MIN(length, LONGEST_WORD) ? tolower((unsigned char)at[i]) : 0);
    parse->next = at + length;
    parse->line = length ? line : parse->line;
    return length > 0;
}

static bool read_number(parser *parse, const char *what, int least, int most, int *value) {
    int64_t number;
    if (!next_word(parse) || !bs_parse_number(parse->word, &number) || number < least || number > most)
        return fail(parse, "%s takes a number from %d to %d, not \"%s\"", what, least, most, parse->word);
    *value = (int)number;
    return true;
}

static bool add_note(parser *parse, bs_note note) {
    *BS_APPEND(parse->voice->notes) = note;
    parse->voice->seconds += note.seconds;
    return (++parse->score->notes <= MOST_NOTES && parse->voice->seconds <= LONGEST_SECONDS) ||
           fail(parse, "over the limit of %d notes, or of %d seconds a sound", MOST_NOTES, LONGEST_SECONDS);
}

// 0 if there is no pitch at `*at`.
static double read_pitch(parser *parse, const char **at) {
    static const char letters[] = "c d ef g a b";
    const char *letter = **at ? strchr(letters, **at) : NULL;
    if (!letter)
        return 0;
    int semitone = (int)(letter - letters);
    if (*++*at == '#' || **at == 'b')
        semitone += *(*at)++ == '#' ? 1 : -1;
    if (**at >= '0' && **at <= '8')
        parse->octave = *(*at)++ - '0';
    double hertz = 440.0 / 32 * (1 << parse->octave); // the A below that octave
    for (int step = -3; step < semitone; step++)
        hertz *= 1.0594630943592953;
    return hertz;
}

static bool read_length(parser *parse, const char **at) {
    parse->length = 0;
    do {
        char *end;
        int64_t parts = strtoll(*at + 1, &end, 10);
        if (parts < 1 || parts > 256)
            return false;
        parse->length += (*end == '.' ? 1.5 : 1.0) / (double)parts;
        *at = end + (*end == '.');
    } while (**at == '+');
    return true;
}

static bool read_note(parser *parse) {
    const char *at = parse->word;
    bool rest = *at == 'r';
    at += rest;
    bs_note note = {
        .hertz = rest ? 0 : read_pitch(parse, &at), .volume = rest ? 0 : parse->volume, parse->fade / 1000.0};
    note.end_hertz = note.hertz;
    if (*at == '>' && !rest) {
        at++;
        note.end_hertz = read_pitch(parse, &at);
    }
    if ((!rest && (note.hertz <= 0 || note.end_hertz <= 0)) || (*at == '/' && !read_length(parse, &at)) ||
        *at)
        return fail(parse,
                    "\"%s\" is not a note or a keyword. Notes are like c4, f#3/8, bb/4., c6>c4/16 and r/2",
                    parse->word);
    if (!parse->voice)
        return fail(parse, "notes belong to a voice. Write \"voice square\" first");
    note.seconds = parse->length * 4 * 60 / parse->sound->tempo;
    return add_note(parse, note);
}

static bool read_bracket(parser *parse) {
    int64_t times = 2;
    if (!parse->voice || parse->depth == (parse->word[0] == '[' ? DEEPEST : 0))
        return fail(parse, "this bracket has no partner within a voice, or lies over %d deep", DEEPEST);
    if (parse->word[0] == '[') {
        parse->repeats[parse->depth++] = parse->voice->notes.count;
        return true;
    }
    if (parse->word[1] && (!bs_parse_number(parse->word + 1, &times) || times < 1 || times > 999))
        return fail(parse, "\"%s\": a repeat ends in ] or in ]N, with N from 1 to 999", parse->word);
    size_t first = parse->repeats[--parse->depth], count = parse->voice->notes.count - first;
    for (size_t i = 0; i < count * (size_t)(times - 1); i++)
        if (!add_note(parse, parse->voice->notes.at[first + i]))
            return false;
    return true;
}

static bool end_voice(parser *parse) {
    if (parse->depth)
        return fail(parse, "a [ is still open at the end of the voice");
    return !parse->voice || parse->voice->notes.count || fail(parse, "the voice before this has no notes");
}

static bool begin_voice(parser *parse) {
    static const char *const waves[BS_WAVES] = {"square", "pulse", "triangle", "saw", "noise"};
    if (!end_voice(parse))
        return false;
    next_word(parse);
    bs_wave wave = BS_SQUARE;
    while (wave < BS_WAVES && strcmp(parse->word, waves[wave]) != 0)
        wave++;
    if (wave == BS_WAVES)
        return fail(parse, "a voice is " BS_WAVE_NAMES ", not \"%s\"", parse->word);
    if (parse->sound->voices.count == BS_MOST_VOICES)
        return fail(parse, "a sound has at most %d voices", BS_MOST_VOICES);
    parse->voice = BS_APPEND(parse->sound->voices);
    parse->voice->wave = wave;
    parse->octave = 4;
    parse->length = 0.25;
    parse->volume = 10;
    parse->fade = 0;
    return true;
}

// Shorter voices are padded, so that they stay together in a loop.
static bool end_sound(parser *parse) {
    if (!parse->sound || !end_voice(parse))
        return !parse->sound;
    double longest = 0;
    BS_EACH(const bs_voice, voice, parse->sound->voices)
        longest = BS_MAX(longest, voice->seconds);
    BS_EACH(bs_voice, voice, parse->sound->voices) {
        if (longest - voice->seconds > 1e-6)
            BS_APPEND(voice->notes)->seconds = longest - voice->seconds;
        voice->seconds = longest;
    }
    return parse->voice || fail(parse, "the sound \"%s\" has no voice", parse->sound->name);
}

static bool begin_sound(parser *parse) {
    if (!end_sound(parse))
        return false;
    next_word(parse);
    const char *name = parse->word;
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return fail(parse, "a sound's name is letters, digits and underscores, not \"%s\"", name);
    BS_EACH(const bs_sound, sound, parse->score->sounds)
        if (strcmp(sound->name, name) == 0)
            return fail(parse, "there is a sound \"%s\" already", name);
    if (parse->score->sounds.count == MOST_SOUNDS)
        return fail(parse, "over the limit of %d sounds", MOST_SOUNDS);
    parse->sound = BS_APPEND(parse->score->sounds);
    *parse->sound = (bs_sound){bs_format("%s", name), .tempo = 120};
    parse->voice = NULL;
    return true;
}

static bool read_word(parser *parse) {
    const char *word = parse->word;
    if (strcmp(word, "sound") == 0)
        return begin_sound(parse);
    if (!parse->sound)
        return fail(parse, "a score begins with \"sound NAME\", not \"%s\"", word);
    if (strcmp(word, "loop") == 0)
        return parse->sound->loops = true;
    if (strcmp(word, "tempo") == 0)
        return read_number(parse, "tempo", 20, 1000, &parse->sound->tempo);
    if (strcmp(word, "voice") == 0)
        return begin_voice(parse);
    if (!parse->voice && (strcmp(word, "volume") == 0 || strcmp(word, "fade") == 0))
        return fail(parse, "%s belongs to a voice. Write \"voice square\" first", word);
    if (strcmp(word, "volume") == 0)
        return read_number(parse, "volume", 0, BS_LOUDEST, &parse->volume);
    if (strcmp(word, "fade") == 0)
        return read_number(parse, "fade", 0, 60000, &parse->fade);
    return *word == '[' || *word == ']' ? read_bracket(parse) : read_note(parse);
}

bool bs_parse_score(const char *path, const char *text, bs_score *score, bs_diagnostics *diagnostics) {
    parser parse = {path, text, 1, .score = score, diagnostics};
    while (next_word(&parse))
        if (!read_word(&parse))
            return false;
    return parse.sound ? end_sound(&parse) : fail(&parse, "the score has no sound in it");
}

void bs_score_free(bs_score *score) {
    BS_EACH(bs_sound, sound, score->sounds) {
        BS_EACH(bs_voice, voice, sound->voices)
            free(voice->notes.at);
        free(sound->voices.at);
        free(sound->name);
    }
    free(score->sounds.at);
    *score = (bs_score){0};
}

int bs_frames_of_note(bs_note_clock *clock, const bs_note *note) {
    int began = clock->frame;
    clock->seconds += note->seconds;
    clock->frame = (int)fmax(round(clock->seconds / clock->frame_seconds), 1);
    return clock->frame - began;
}
