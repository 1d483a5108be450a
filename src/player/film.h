// Records frames as an animated GIF, at up to 33 a second and in up to 255 colours a frame.
#pragma once

#include "art/picture.h"

typedef struct bs_film bs_film;

bs_film *bs_film_new(void);
void bs_film_free(bs_film *film);

// The film keeps the size of its first frame.
void bs_film_add(bs_film *film, const bs_picture *frame, double seconds);
void bs_film_encode(const bs_film *film, bs_buffer *gif);
