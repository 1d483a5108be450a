// Bitmap art, ready for a target: sprites cut into frames and maps cut into cells, with one palette for them
// all.
#pragma once

#include "art/colour.h"
#include "art/map/map.h"
#include "art/picture.h"
#include "art/tables.h"

typedef struct {
    char *name;         // a symbol
    const char *source; // the path as given
    BS_VECTOR(bs_frame) frames;
} bs_sprite;

typedef struct {
    uint32_t rgb;
    bool used;
    bool pinned; // the user or a file chose this index, so no search may move it
} bs_palette_entry;

enum { BS_MOST_LINE_PALETTES = 16, BS_LINE_COLOURS = 16 };

// For a still picture whose rows choose among several palettes. Its pixels are indices into their own row's.
typedef struct {
    uint8_t *of_row; // NULL for any other art
    uint32_t colours[BS_MOST_LINE_PALETTES][BS_LINE_COLOURS];
} bs_line_palettes;

typedef struct {
    BS_VECTOR(bs_sprite) sprites; // may be empty if there are maps
    BS_VECTOR(bs_map) maps;
    BS_VECTOR(bs_palette_entry) palette;
    int background, erase; // the indices of --background and --erase, or BS_CLEAR
    bs_line_palettes lines;
    bs_tables tables;
    char *set_name; // begins the symbols that the maps share; NULL if there are no maps
} bs_art;

// The machine has no palette. The art's is then only a list of its distinct colours, however many.
enum { BS_DIRECT_COLOUR = 0 };

// What a machine can show.
typedef struct {
    const char *machine; // as in "the IIGS has 16"
    int colours;         // or BS_DIRECT_COLOUR
    int channel_bits;
    int width, height;    // of the largest frame
    size_t opaque_pixels; // more than this could not fit in its memory
    bool needs_index_0;   // keep index 0 for the background
    bool takes_maps;
    int line_palettes; // if the art is to have them, how many; else 0
} bs_art_limits;

// The options that bs_load_art reads.
extern const bs_option bs_art_options[], bs_map_reading_options[];

bool bs_load_art(const bs_strings *paths, const bs_settings *settings, const bs_art_limits *limits,
                 bs_art *art, bs_diagnostics *diagnostics);
void bs_art_free(bs_art *art);

// Whether a sprite or a map has that name, in any letter case.
bool bs_art_has_name(const bs_art *art, const char *name);

// The colour of an index in that row of a frame.
static inline uint32_t bs_art_colour(const bs_art *art, int32_t index, int row) {
    return art->lines.of_row ? art->lines.colours[art->lines.of_row[row]][index] : art->palette.at[index].rgb;
}

// Makes each pixel that is n into `numbers[n]`.
void bs_art_renumber(bs_art *art, const int32_t *numbers);

// Gives each palette entry i the index `new_index[i]`, in the pixels too.
void bs_art_reorder_palette(bs_art *art, const int32_t *new_index);

// For a machine that stores pixels in pairs. Adds to each index's `worth` a little for each of its pixels,
// and much for each whose partner is the unknown screen.
void bs_art_weigh_edges(const bs_art *art, bool aligned, int64_t *worth);
