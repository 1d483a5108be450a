// Cuts a part out of a picture, and brings it to another size.
#pragma once

#include "art/picture.h"

// What `wanted` comes to for a picture of this size. A 0 in it keeps the shape, and two keep the size.
void bs_resized_size(int width, int height, const int wanted[2], int size[2]);

// `frames` frames from `first` on, as seen through `window`, which is clear where it is outside `part`. Each
// pixel is the mean of those that it covers, and is either solid or clear; enlarging repeats pixels.
bs_picture bs_resample(const bs_picture *picture, int first, int frames, bs_box part, bs_box window,
                       const int size[2]);
