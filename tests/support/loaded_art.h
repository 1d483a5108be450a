// Art loaded as a target would load it, for the tests of the readers.
#pragma once

#include "art/art.h"
#include "support/support.h"

// Of the last load. They last until the next, or until forget_art.
extern bs_art loaded;
extern bs_diagnostics load_diagnostics;

// A machine with every colour, and one with the IIGS's.
extern const bs_art_limits true_colour, sixteen_colours;

// `words` are files and options, as parse_words takes them.
void load_art(const bs_art_limits *limits, const char *words);
void expect_refusal(const bs_art_limits *limits, const char *words, const char *message);
void forget_art(void);

// As save_sprite takes them: each pixel is the top digit of its red, which is i for test_colour(i).
const char *frame_rows(const bs_frame *frame);
const char *map_rows(const bs_map *map);
bs_picture picture_of_map(const bs_map *map);

// Each fails the test if there is none of that name.
int32_t constant_named(const char *name);
const bs_table *table_named(const char *name);

// A table's values between spaces.
const char *table_text(const char *name);
